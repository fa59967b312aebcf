# The drawings that `expedition` takes its shops, secret rooms and lairs from. Any preset can use
# them with `include: _vaults`. The name of this file begins with _, so it is not listed.
drawings:
  stall:
    legend: {M: merchant}
    layout: |
      ? # # # # ?
       # . M . # ?
      # . . . . #
       # # . . # ?
  store:
    legend: {M: merchant}
    layout: |
      ? # # # # ?
       # M . . # ?
      # . . . . +
       # . . . # ?
      ? # # # # ?

  cache:
    legend: {s: secret, "%": gold}
    layout: |
      ? # # # ?
       # % % s
      ? # # # ?
  reliquary:
    legend: {s: secret, "&": relic, x: {gold: 1, floor: 1}}
    layout: |
      ? # # # ?
       # x . # ?
      # & . . s
       # x . # ?
      ? # # # ?
  tomb:  # nobody can get in, but it shows on the map
    sealed: true
    legend: {"&": relic}
    layout: |
      ? # # ?
       # & # ?
      ? # # ?

  nest:
    legend: {Q: spider queen, x: {spider: 1, floor: 2}}
    layout: |
      ? ? # # # # ? ?
       ? # . x . # ? ?
      ? # x . . . # ?
       # > . Q . . . ?
      ? # x . . . # ?
       ? # . x . # ? ?
      ? ? # # # # ? ?
  throne:
    legend: {K: drowned king, x: {mummy: 1, floor: 1}}
    layout: |
      ? # # # # # # ?
       # ~ x . # . # ?
      # > K . . . . +
       # ~ x . # . # ?
      ? # # # # # # ?
  roost:
    legend: {W: wyrm, x: {gold: 1, floor: 1}}
    layout: |
      ? ? # # # # ? ?
       ? # ^ ^ ^ # ? ?
      ? # x x ^ ^ # ?
       # > W . = = . ?
      ? # x x ^ ^ # ?
       ? # ^ ^ ^ # ? ?
      ? ? # # # # ? ?
