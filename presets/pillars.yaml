# A tile dies when all six neighbours are alive, which leaves pillars in every open space.
name: pillars
about: Halls full of pillars, from the rule B4/S2345H
life: {rule: B4/S2345H, fill: 55%, generations: 12}
regions: {biomes: [rock, ice]}
