# The labyrinth on hexes, with a rule that keeps its walls shifting.
name: hex-labyrinth
about: The treasure hunt on hexes, among walls that never settle
start: random
exit: far
algorithm: life
life: {rule: B3/S123H, alive: wall, fill: 40%, generations: 8}
join: {method: route, min_island: 0}
play: {goal: treasure, collision: respawn}
