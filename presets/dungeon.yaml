# Rooms have doorways, which suit locks. `require` rolls a layer again until all of its locks fit.
name: dungeon
about: A dungeon of locks, where each door is met before its key and a treasury lies off the way
grid: {width: 64, height: 37}
algorithm: rooms
rooms: {size: 5..8, corridors: 5%..45%}
start: random
exit: far
join: {loops: 8..12, fork: true}
regions: {follow: chambers, biomes: [rock, rock, rock, moss]}
pools: {cover: 23%..33%, kind: chasm}
locks: {side: 2}
attempts: 30
unmet: nearest
things:
  - {name: chest, glyph: "&", count: 2, where: locked, apart: 3}
  - {name: scroll, glyph: "!", count: 0.5%, where: dead_end, apart: 4}
  - {name: skeleton, glyph: s, count: 0.4%, where: route, apart: 3}
vaults:
  - name: crypt
    chance: 70%
    legend: {"%": gold}
    layout: |
      ? # # # # # # ?
       # % . # . % # ?
      # . . . . . . #
       # . # . # . # ?
      ? # . . . . # ?
       ? # # + # # ? ?
layers:
  - {locks: {count: 1}, require: [locks>=3]}
  - {locks: {count: 2}, require: [locks>=4]}
  - {locks: {count: 3}, require: [locks>=5], pools: {kind: lava}}
