# A level with loops, pools, two locks, a vault and things, for the benchmark.
grid: {width: 79, height: 29}
join: {loops: auto}
pools: {cover: 15%}
locks: {count: 2}
things:
  - {name: gold, glyph: "%", count: 5, where: dead_end, apart: 6}
  - {name: potion, glyph: "!", count: 5, where: chamber}
vaults:
  - name: shrine
    legend: {"&": idol}
    layout: |
      ? # # # ?
       # . . # ?
      # . & . +
       # . . # ?
      ? # # # ?
