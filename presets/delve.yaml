# A whole descent. It has no vaults, and takes the nearest miss, so it suits a window of any size.
name: delve
about: Five layers from the daylight down to the lava, with pools, loops, locked doors and loot
life: {fill: 53%}
exit: far
join: {loops: auto, landing: 1, wander: true}
regions: {follow: chambers}
wolfram: {edge: wrap}  # if you switch to it, the cave does not wear away from the top
attempts: 30
unmet: nearest
things:
  - {name: gold, glyph: "%", count: 3, where: dead_end, apart: 3}
  - {name: potion, glyph: "!", count: 2, apart: 6}
  - {name: bat, glyph: v, count: 2, where: route}
layers:
  - algorithm: life  # it has no lock, so that stepping it changes only rock and pools
    regions: {biomes: [moss, lava, water, moss, lava, ice]}
    pools: {cover: 24%}
  - algorithm: worms
    worms: {radius: 1.5}
    regions: {biomes: [moss, rock, water]}
    pools: {cover: 26%}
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
    pools: {cover: 28%, kind: chasm}
    locks: {count: 1}
    require: [locks>=1]
  - algorithm: life
    regions: {biomes: [lava, lava, rock]}
    pools: {cover: 28%, kind: lava}
    locks: {count: 1}
    require: [locks>=1]
