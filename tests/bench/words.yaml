# A layer with kinds, biomes, patches, groups of things, vaults and a test of its own.
grid: {width: 79, height: 29}
tiles:
  mud: {like: floor, glyph: _, colour: "#5f4a20", cost: 3}
  fungus: {like: floor, glyph: '"', colour: "#77aa44", opaque: true}
  acid: {like: water, glyph: ";", colour: "#99cc22"}
biomes:
  mire: {like: moss, colour: "#446633", pool: acid}
regions: {biomes: [mire, rock]}
pools: {cover: 10%..20%}
patches:
  - {kind: mud, cover: 15%, size: 12, where: mire}
  - {kind: fungus, cover: 40%, size: 1, where: within 1 of acid}
things:
  - {name: gold, count: 1%, where: dead_end}
  - pick: {rat: 10, frog: 6}
    count: 6
    group: 2..4
    where: [chamber, not within 8 of start]
    data: {asleep: true}
drawings:
  shrine:
    legend: {"&": idol}
    layout: |
      ?###?
      #...#
      #.&.+
      #...#
      ?###?
  cache:
    layout: |
      ####
      #..+
      ####
vaults:
  - {pick: {shrine: 3, cache: 1}, count: 1..2}
require: [things.gold>=3]
