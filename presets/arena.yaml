# The vault with `>` in it holds the exit, so the way through the cave always ends in the arena.
name: arena
about: A long approach over chasms to a boss, who waits in a pillared arena
grid: {width: 64, height: 37}
layers: 1
algorithm: life
life: {fill: 51%}
start: random
join: {loops: auto, width: 2, landing: 2, wander: true}
regions: {follow: chambers, biomes: [ice, ice, rock]}
pools: {cover: 20%..28%, kind: chasm}
locks: {count: 1}
require: [locks>=1, circuits>=1]
attempts: 30
unmet: nearest
things:
  - {name: guard, glyph: w, count: 0.5%, where: route}
  - {name: potion, glyph: "!", count: 0.4%, where: dead_end, apart: 4}
vaults:
  - name: arena
    legend: {W: boss}
    layout: |
      ? ? ? # # # # # # # ? ? ?
       ? ? # : : . . : : # ? ? ?
      ? ? # : . . . . . : # ? ?
       ? # . . # . . # . . # ? ?
      ? # . . . . . . . . . # ?
       # . . . . . . . . ^ ^ # ?
      + . . . # . . W . . . > #
       # . . . . . . . . ^ ^ # ?
      ? # . . . . . . . . . # ?
       ? # . . # . . # . . # ? ?
      ? ? # : . . . . . : # ? ?
       ? ? # : : . . : : # ? ? ?
      ? ? ? # # # # # # # ? ? ?
