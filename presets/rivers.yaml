# Thin worms cut the channels. Rules then fill them with water, and wear a bank along each side.
name: rivers
about: Streams that cross and loop between mossy banks, on flat hexes
grid: {shape: flat, width: 52, height: 24}
algorithm: [worms, rewrite]
worms: {origin: random, count: 2..4, length: 60, frequency: 0.07, radius: 0.6}
rewrite:
  rules:
    - {each: ". -> ~"}
    - {each: "~# -> ~."}
    - {each: ".# -> ..", chance: 15%, turns: 2}
    - {each: ".#. -> ..."}
    - {each: ".~. -> .-.", chance: 5%}  # fords
start: random
exit: far
join: {landing: 1, min_island: 8, wander: true}
landscape: {floor: noise}
regions: {biomes: [moss, moss, water]}
things:
  - {name: crayfish, glyph: x, count: 0.8%, where: dead_end}
