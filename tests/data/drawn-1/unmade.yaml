format: hexcave-map/1
settings:
  name: descent
  about: From mossy caverns to the lava, by another algorithm on each of five layers
  seed: 913
  grid:
    shape: pointy
    width: 17
    height: 13
  algorithm: life
  start: centre
  exit: farthest
  walk:
    size: auto
    attempts: auto
    revisit: false
  dla:
    mode: inward
    fill: 30%
    core: 1
  life:
    fill: auto
    generations: 4
    birth_limit: 4
    death_limit: 4
    alive: floor
  wolfram:
    code: 232
    fill: auto
    generations: 3
    trail: false
  join:
    method: nearest
    min_island: 4
  landscape:
    scale: auto
    height: 8
    octaves: 2
    floor: flat
  regions:
    count: auto
    biomes: [lava, water, moss, ice, rock]
  play:
    goal: exit
    collision: block
    torch: 0
  layers:
  - algorithm: dla
    dla: {fill: 31%}
    regions: {biomes: [moss, moss, rock]}
  - life: {generations: 5}
    regions: {biomes: [moss, water]}
  - algorithm: wolfram
    regions: {biomes: [water, ice]}
  - algorithm: walk
    regions: {biomes: [ice, rock]}
  - algorithm: dla
    regions: {biomes: [lava, lava, rock]}
depth: 1
score: 0
moves: 0
escaped: false
layers:
- stages: [dla]
  stepped_to: {stage: 1, step: 4}
  goal: [10, 7]
  drawn: |
    stage 1 dla step 1 [8, 7]
    stage 1 dla step 4 [6, 7]
    stage 1 dla step 4 [7, 8]
    stage 1 dla step 43 [8, 7]
    stage 1 dla step 43 [7, 5]
    stage 1 dla step 43 [8, 5]
    stage 1 dla step 45 [8, 6]
    stage 1 dla step 45 [7, 5]
    stage 1 dla step 45 [8, 5]
  origin: [8, 6]
  start: [8, 6]
  exit: [10, 7]
  islands: 1
  tiles: |
    #################
    #################
    #################
    #################
    #################
    #######..########
    #######...#######
    #######.#..######
    #################
    #################
    #################
    #################
    #################
  heights: |
    22234555554433323
    32234555555443333
    33344555555554444
    43344555566655544
    43344555666666555
    43344555677776655
    43344555678887766
    43345555678888776
    33345556678888776
    33345555678887766
    33344555667777765
    33344455567777665
    33334444566777654
  biomes: |
    mmmmmmmmrrrrrrrrr
    mmmmmmmmrrrrrrrrr
    mmmmmmmmmrrrrrrrr
    mmmmmmmmrrrrrrrrr
    mmmmmmmmmrrrrrrrr
    mmmmmmmmmrrrrrrrr
    mmmmmmmmmmrrrrrrr
    mmmmmmrrrrrrrrrrr
    mmrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
  state:
    stage: 1
    step: 4
    length: 45
    head: [6, 7]
    floor: |
      #################
      #################
      #################
      #################
      #################
      #######..########
      #######...#######
      #######.#..######
      #################
      #################
      #################
      #################
      #################
- stages: [life]
  drawn: |
    stage 1 life step 4 [11, 8]
    stage 1 life step 4 [11, 9]
    stage 1 life step 4 [10, 9]
    stage 1 life step 4 [11, 10]
    stage 1 life step 5 [10, 7]
    stage 1 life step 5 [11, 7]
    stage 1 life step 7 [10, 6]
    stage 1 life step 7 [9, 5]
    stage 1 life step 7 [10, 5]
    stage 1 worms step 39 [11, 6]
    stage 1 dla step 43 [10, 6]
  origin: [10, 7]
  start: [10, 7]
  exit: [3, 2]
  islands: 2
  tiles: |
    #################
    #################
    ###...###########
    ##....###########
    ###....,,,,######
    ###...####.....##
    ##########......#
    #########.,#...##
    ###########.....#
    ############...##
    #############..##
    #################
    #################
  heights: |
    77777776654445433
    77766666544445443
    67666665544445443
    66655555544445443
    66655555443344433
    66555555543344433
    55544555543344443
    44444455543344443
    33333445444444444
    22222344444445544
    11111234444455544
    11111234445555444
    11112334555544444
  biomes: |
    wwwwwwwwwwmmmmmmm
    wwwwwwwwwmmmmmmmm
    wwwwwwwwwmmmmmmmm
    wwwwwwwwmmmmmmmmm
    wwwwmwwwmmmmmmmmw
    wwwwmmwmmmmmmmwww
    wwwwmmmmmmmmmwwww
    wwwwmmmmmmmwwwwww
    wwwwmmmmmmwwwwwww
    wwwwmmmmmwwwwwwww
    wwwwmmmmmwwwwwwww
    wwwwmmmmwwwwwwwww
    wwwwmmmmwwwwwwwww
  state:
    stage: 1
    step: 5
    length: 5
    floor: |
      #################
      #################
      ###...###########
      ##....###########
      ###....##########
      ###...####.....##
      ##########......#
      #########.##...##
      ###########.....#
      ############...##
      #############..##
      #################
      #################
- stages: [wolfram]
- stages: [walk]
- stages: [dla]
end: hexcave-map
