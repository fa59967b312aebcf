# Worms cut the galleries and life opens them out. Every passage is wide enough for a cart.
name: forge
about: A lava forge, with wide galleries, bridges over the melt and ore in the far seams
grid: {width: 56, height: 31}
layers: 2
algorithm: [worms, life]
worms: {origin: random, count: 7}
life: {birth_limit: 3, generations: 5}
start: random
join: {loops: auto, width: 2, landing: 2}
regions: {follow: chambers, biomes: [lava, lava, rock]}
pools: {cover: 26%, kind: lava}
things:
  - {name: ore, glyph: "%", count: 7, where: dead_end, apart: 5}
  - {name: salamander, glyph: s, count: 4, where: route, apart: 9}
vaults:
  - name: smithy
    legend: {T: anvil, "/": ingot}
    layout: |
      ? ? # # # # # # # ? ?
       ? # ^ ^ ^ ^ ^ ^ # ? ?
      ? # . . ^ ^ ^ . . # ?
       . . . . . . . . . . ?
      . . . / . T . / . . .
       # . . . . . . . . # ?
      ? # # . . . . . # # ?
       ? ? # # . . # # ? ? ?
