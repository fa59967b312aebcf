# The rule keeps half of the map wall, and changes about a tenth of it in each generation. A wall
# can rise right in front of you, so here a touch does not send you back.
name: living-labyrinth
about: A treasure hunt by torchlight, among walls that shift as you walk
start: random
exit: far
algorithm: life
life: {rule: B0156/S01345H, alive: wall, fill: 50%, generations: 30, edge: wrap}
join: {method: route, min_island: 0}
play: {goal: treasure, pace: 4, torch: 6}
