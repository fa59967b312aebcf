# Rewrite rules build a town and then let it decay. Press P to watch.
name: ruins
about: A town that has crumbled in a flooded cave
algorithm: rewrite
rewrite: {rules: ruins}
things: [{name: relic, glyph: "!", count: 4, where: dead_end}]
regions: {biomes: [moss, rock, moss]}
