# Scattered chambers, and straight shafts between their centres.
name: mines
about: Small chambers linked by straight shafts, on flat hexes
grid: {shape: flat, width: 52, height: 24}
algorithm: life
life: {fill: 42%..45%, generations: 4}
start: random
join: {method: centroid, min_island: 6, loops: 1..4, landing: 1}
regions: {follow: chambers, biomes: [rock, rock, lava]}
things:
  - {name: ore, glyph: "%", count: 1.5%, where: dead_end}
  - {name: kobold, glyph: k, count: 0.8%, where: route}
