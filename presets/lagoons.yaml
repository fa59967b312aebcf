# Wave function collapse on a built-in drawing. To paint it, press e, and Enter on `layout`.
name: lagoons
about: Lakes and the caves round them, grown from a drawing of one lake
algorithm: sample
sample: {layout: lakes}
exit: far
join: {wander: true}
things:
  - {name: pearl, glyph: o, count: 0.8%, where: dead_end}
regions: {biomes: [moss, water, moss, rock]}
