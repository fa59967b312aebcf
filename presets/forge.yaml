# Worms cut the galleries and life opens them out. Every passage is wide enough for a cart.
name: forge
about: A lava forge, with wide galleries, bridges over the melt and ore in the far seams
grid: {width: 56, height: 31}
layers: 2
algorithm: [worms, life]
worms: {origin: random, count: 6..8}
life: {birth_limit: 3, death_limit: 4, generations: 5}
start: random
exit: far
join: {loops: auto, width: 2, landing: 2}
regions: {follow: chambers, biomes: [lava, lava, rock]}
pools: {cover: 22%..30%, kind: lava}
unmet: nearest
things:
  - {name: ore, glyph: "%", count: 1%, where: dead_end, apart: 3}
  - {name: salamander, glyph: s, count: 0.6%, where: route}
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
