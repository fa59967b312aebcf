# Each row is the next generation of the one above. Press [ and then p to watch it grow.
name: rule-30
about: Wolfram's rule 30 from one tile, as the textbooks draw it
grid: {shape: square}
algorithm: wolfram
wolfram: {code: 30, mode: rows, edge: wrap, fill: 0}
join: {method: none}
landscape: {height: 1}
regions: {biomes: [ice]}
