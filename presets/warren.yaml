# A tile is born only beside two others, so passages grow without ever becoming wide.
name: warren
about: A maze of narrow passages that the rule B2/S012356H grows
life: {rule: B2/S012356H, fill: 10%, generations: 30}
regions: {biomes: [rock, moss]}
