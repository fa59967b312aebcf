# Rooms have doorways, which suit locks. `require` rolls a layer again until all of its locks fit.
name: dungeon
about: A dungeon of locks, where each key lies off the way and opens the road to the next
grid: {width: 56, height: 31}
algorithm: rooms
join: {loops: 3}
regions: {follow: chambers, biomes: [rock, rock, rock, moss]}
pools: {cover: 6%, kind: water}
things:
  - {name: chest, glyph: "&", count: 3, where: locked, apart: 8}
  - {name: scroll, glyph: "!", count: 3, where: dead_end, apart: 8}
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
  - {locks: {count: 2}, require: [locks>=2]}
  - {locks: {count: 3}, require: [locks>=3]}
  - {locks: {count: 4}, require: [locks>=4]}
