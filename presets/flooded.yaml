# Wide halls leave room for lakes. Bridges cross wherever the way round would be long.
name: flooded
about: A flooded cave, with lakes, wading shores and a shrine on an island
grid: {width: 56, height: 31}
layers: 2
algorithm: life
life: {fill: 53%..57%}
start: random
exit: far
join: {loops: auto, landing: 2, wander: true}
regions: {follow: chambers, biomes: [water, water, moss]}
pools: {cover: 32%..46%, kind: water}
unmet: nearest
things:
  - {name: pearl, glyph: o, count: 0.7%, where: dead_end}
  - {name: mushroom, glyph: "%", count: 1.2%, apart: 3}
vaults:
  - name: island shrine
    legend: {"&": idol}
    layout: |
      ? ? ~ ~ ~ ~ ~ ? ?
       ? ~ ~ ~ ~ ~ ~ ? ?
      ? ~ ~ - - - ~ ~ ?
       ~ ~ - . . - ~ ~ ?
      ~ ~ - . & . = = =
       ~ ~ - . . - ~ ~ ?
      ? ~ ~ - - - ~ ~ ?
       ? ~ ~ ~ ~ ~ ~ ? ?
      ? ? ~ ~ ~ ~ ~ ? ?
