# Each layer is one of flow's cycles. The overlay `plan` draws it, and P shows it being carved.
name: cycles
about: Six ways to loop a level, with gates, secrets, a far goal and a key on each arc
grid: {width: 56, height: 31}
algorithm: flow
start: random
regions: {follow: chambers}
pools: {cover: 8%..18%}
things:
  - {name: gold, glyph: "%", count: 0.6%, where: dead_end}
  - {name: wolf, glyph: w, count: 0.4%, where: route}
  - {name: chest, glyph: "&", where: hoard, layers: [4]}
  - {name: troll, glyph: T, count: 2, where: danger, layers: [3, 5, 6]}
layers:
  - {name: The lock comes first, flow: {paths: lock_first}, regions: {biomes: [moss, moss, water]}}
  - {name: The far goal, flow: {paths: far_goal}, regions: {biomes: [ice, ice, rock]}}
  - {name: Two keys, flow: {paths: two_keys, style: rooms}, regions: {biomes: [rock, rock, moss]}}
  - {name: The secret way, flow: {paths: secret_way, style: rooms}, regions: {biomes: [water, rock]}}
  - {name: The false goal, flow: {paths: false_goal}, regions: {biomes: [rock, lava]}}
  - {name: The hub, flow: {paths: hub, style: rooms}, regions: {biomes: [lava, lava, rock]}}
