# A whole descent. It has no vaults, and takes the nearest miss, so it suits a window of any size.
name: delve
about: Five layers from the daylight down to the lava, with pools, loops, locked doors and loot
tiles:
  fern: {like: floor, glyph: '"', colour: "#66bb44", opaque: true}
  rubble: {like: floor, glyph: "`", colour: "#9a9488"}
  crystal: {like: wall, glyph: "|", colour: "#88eeff", opaque: false, glows: true}
life: {fill: 53%}
exit: far
join: {loops: auto, fork: true, landing: 1, wander: true}
regions: {follow: chambers}
wolfram: {edge: wrap}  # if you switch to it, the cave does not wear away from the top
attempts: 30
unmet: nearest
patches:
  - {kind: fern, layers: 1..2, cover: 14%, size: 4, where: [within 1 of wall, not within 1 of lava]}
  - {kind: rubble, layers: [3, 5], cover: 12%, size: 3, where: within 1 of wall}
  - {kind: crystal, layers: [1, 4], cover: 5%, size: 3, where: within 1 of floor}
things:
  - {name: gold, glyph: "%", count: 0.9%, where: dead_end, apart: 3}
  - {name: potion, glyph: "!", count: 0.4%, apart: 6}
  - {name: bat, glyph: v, count: 0.4%, where: route}
layers:
  - algorithm: life  # it has no lock, so that stepping it changes only rock and pools
    regions: {biomes: [moss, lava, water, moss, lava, ice]}
    pools: {cover: 34%}
  - algorithm: worms
    worms: {radius: 1.5}
    regions: {biomes: [moss, rock, water]}
    pools: {cover: 36%}
    locks: {count: 1}
    require: [locks>=1]
  - algorithm: rooms
    rooms: {corridors: 30%}
    join: {wander: false}
    regions: {biomes: [rock, rock, moss]}
    locks: {count: 2}
    require: [locks>=2]
  - algorithm: [dla, life]
    dla: {fill: 45%}
    life: {generations: 1}
    regions: {biomes: [ice, ice, rock]}
    pools: {cover: 33%, kind: chasm}
    locks: {count: 1}
    require: [locks>=1]
  - algorithm: life
    regions: {biomes: [lava, lava, rock]}
    pools: {cover: 33%, kind: lava}
    locks: {count: 1}
    require: [locks>=1]
