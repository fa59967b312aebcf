# Conway's Life, with the live cells as walls. Press g to let it shift, and v to see how it will.
name: labyrinth
about: A treasure hunt in Conway's Life; touch a wall and you start again
grid: {shape: square}
start: random
exit: far
algorithm: life
life: {rule: B3/S23, alive: wall, fill: 36%, generations: 1}
join: {method: route, min_island: 0}  # open only what keeps the treasure in reach
play: {goal: treasure, collision: respawn}
