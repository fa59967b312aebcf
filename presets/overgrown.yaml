# Rewrite rules decorate what `life` has carved, with kinds of the preset's own. Copy this file,
# open it, and change a rule: the map follows each time that you save.
name: overgrown
about: A cave with springs, ferns and crystals, from seven rules that you can edit
tiles:
  fern: {like: floor, glyph: '"', colour: "#5fa83c"}
  crystal: {like: wall, glyph: "|", colour: "#88e8ff", glows: true}
algorithm: [life, rewrite]
life: {fill: 53%}
rewrite:
  legend: {m: mushroom}
  rules:
    - {name: springs rise in open ground, one: "..... -> ..~..", turns: 0.3%}
    - {name: and spread, one: "~. -> ~~", neighbours: {"#": 0}, turns: 4%}
    - {name: shores, each: "~. -> ~-"}
    - {name: ferns take root, each: '-. -> -"', chance: 25%}
    - {name: and creep along the walls, one: '". -> ""', neighbours: {"#-": 1..8}, turns: 6%}
    - {name: mushrooms, each: '" -> m', neighbours: {"#": 2..8}, chance: 20%}
    - {name: crystals in the dry walls, each: "..## -> ..|#", neighbours: {'"-': 0}, chance: 3%}
regions: {biomes: [rock]}
require: [tiles.fern>=6, tiles.crystal>=1, things.mushroom>=1]
attempts: 30
unmet: nearest
