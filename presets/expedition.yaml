# A whole roguelike in one preset. Each act has its own terrain and creatures, and ends in a lair.
name: expedition
about: Fifteen floors in three acts, with creatures, shops, secret rooms and a lair at each end
include: _vaults
tiles:
  mud:     {like: floor, glyph: _, colour: "#8a6a3a", cost: 3}
  fern:    {like: floor, glyph: '"', colour: "#66bb44", opaque: true}
  acid:    {like: lava, glyph: ";", colour: "#99cc22"}
  rubble:  {like: floor, glyph: "`", colour: "#9a9488", cost: 2}
  crystal: {like: wall, glyph: "|", colour: "#88eeff", opaque: false, glows: true}
  embers:  {like: floor, glyph: "/", colour: "#e0482c", cost: 5, glows: true}
biomes:
  mire:  {like: moss, colour: "#7a7a34", pool: acid}
  crypt: {like: rock, colour: "#8888aa", pool: water}
  ash:   {like: lava, colour: "#8a7068"}

exit: far
life: {fill: 54%}
join: {loops: auto, landing: 1, wander: true}
regions: {follow: chambers}
pools: {cover: 10%..20%}
require: [route>=24]
attempts: 60
unmet: nearest
layers:
  1..5:   {name: The Tangle, regions: {biomes: [moss, mire, moss, water]}}
  3..4:   {algorithm: worms, worms: {radius: 1.5}, locks: {count: 1}, require: [locks>=1]}
  5:      {name: The Nest}
  6..10:  {name: The Drowned Halls, algorithm: rooms, regions: {biomes: [crypt, crypt, ice]}}
  7..9:   {locks: {count: 1}, require: [locks>=1]}
  10:     {name: The Throne}
  11..15: {name: The Furnace, regions: {biomes: [ash, ash, lava]},
           pools: {cover: {from: 15%, to: 30%}}}
  12..14: {algorithm: [walk, life], life: {generations: 1}, locks: {count: 2}, require: [locks>=2, floor>=25%]}
  15:     {name: The Roost}

vaults:
  - {use: nest, layers: 5}
  - {use: throne, layers: 10}
  - {use: roost, layers: 15}
  - {name: shop, pick: [stall, store], layers: [3, 8, 13], where: not within 6 of start}
  - {pick: {cache: 4, reliquary: 2, tomb: 1}, chance: 60%, where: not within 4 of start}
patches:
  - {kind: mud, layers: 1..5, cover: 14%, size: 9}
  - {kind: fern, layers: 1..5, cover: 22%, size: 4, where: [within 1 of wall, not mud]}
  - {kind: rubble, layers: 6..10, cover: 14%, size: 3, where: within 1 of wall}
  - {kind: crystal, layers: 8..13, cover: 7%, size: 3, where: within 1 of floor}
  - {kind: embers, layers: 11..15, cover: {from: 6%, to: 16%}, size: 4, where: not within 3 of start}
things:
  - {name: gold, glyph: "%", count: 1..3, where: dead_end, apart: 3}
  - {name: potion, glyph: "!", count: 1..2, apart: 9}
  - {pick: [javelin, lantern, potion], count: 2, where: vault shop, apart: 1, data: {price: 20}}
  - {pick: {rat: 10, toad: 6, spider: 3}, layers: 1..5, count: {from: 2, to: 4}, group: 1..3,
     apart: 4, where: &far [not within 6 of start]}
  - {pick: {zombie: 8, mummy: 6, wraith: 2}, layers: 6..10, count: {from: 3, to: 5}, group: 1..3,
     apart: 4, where: *far, data: {asleep: true}}
  - {pick: {imp: 8, ogre: 4, naga: 3}, layers: 11..15, count: {from: 4, to: 6}, group: 2..3,
     apart: 3, where: *far}
