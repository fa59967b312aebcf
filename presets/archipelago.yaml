# Rewrite rules raise islands from a lake, and bridge each to the rest.
name: archipelago
about: Islands in a black lake, joined by long bridges
algorithm: rewrite
rewrite: {rules: islands}
regions: {biomes: [moss, moss, rock]}
