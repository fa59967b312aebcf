# The default: random noise, smoothed by a majority vote of each tile's neighbours.
name: caverns
about: Three layers of rounded chambers, joined by short tunnels
layers: 3
algorithm: life
life:
  fill: auto         # 49% at 39x21, more if smaller; 55% floods that, and 42% leaves beads
  birth_limit: auto  # a wall opens with 4 open neighbours on hexes, or 5 on squares
  death_limit: auto  # a floor closes with as many walls around it
  generations: 4
