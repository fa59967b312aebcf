# A maze, whose walls an automaton then wears away wherever the ground is wet.
name: crumble
about: A maze that crumbles into caverns; press [ and then g to watch it
regions: {biomes: [rock, moss, rock, water]}
algorithm:
  - maze: {method: wilson, braid: 15%}
  - life: {rule: B456/S23456H, generations: 2, within: [moss, water]}  # thin walls fall
  - life: {rule: B56/S0123456H, generations: 1, within: [moss, water]}  # and so do their stumps
