# A wall stays if four of its eight neighbours are walls, and floor becomes wall if five are.
name: four-five
about: The 4-5 rule of the roguelike tutorials, on squares with solid edges
grid: {shape: square}
life: {rule: B5678/S45678, alive: wall, edge: alive, fill: 45%, generations: 5}
