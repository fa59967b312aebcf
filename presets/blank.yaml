# Draw live tiles with the brush, then step them. On hexes, this rule has gliders.
name: blank
about: An empty page to draw on, and a rule to bring the drawing to life
life: {rule: B2o/S2m34H, edge: wrap, fill: 0%, generations: 0}
join: {method: none}
play: {view: plain}
landscape: {height: 1}
regions: {biomes: [ice]}
