format: hexcave-map/1
settings:
  name: reef
  about: Slanting galleries and pillars from Wolfram code 232
  seed: 920
  grid:
    shape: pointy
    width: 17
    height: 13
  algorithm: life
  start: centre
  exit: farthest
  life:
    fill: auto
    generations: 4
    birth_limit: 4
    death_limit: 4
    alive: floor
  wolfram:
    code: 232
    fill: 52%
    generations: 3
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
    biomes: [water, moss, ice]
  play:
    goal: exit
    collision: block
    torch: 0
  layers: 1
depth: 1
score: 0
moves: 0
escaped: false
layers:
- stages: [life]
  stepped_to: {stage: 1, step: 0}
  drawn: |
    stage 1 wolfram step 0 [10, 6]
    stage 1 wolfram step 0 [9, 6]
    stage 1 wolfram step 0 [8, 6]
    stage 1 life step 0 [7, 5]
    stage 1 wolfram step 1 [9, 6]
    stage 1 wolfram step 1 [8, 5]
    stage 1 wolfram step 1 [8, 7]
    stage 1 wolfram step 1 [9, 7]
    stage 1 life step 1 [7, 5]
    stage 1 wolfram step 3 [7, 5]
    stage 1 wolfram step 3 [6, 5]
    stage 1 wolfram step 3 [7, 6]
    stage 1 wolfram step 4 [9, 6]
    stage 1 life step 4 [7, 5]
    stage 1 wolfram step 5 [8, 6]
    stage 1 wolfram step 5 [8, 7]
    stage 1 life step 8 [8, 7]
  origin: [8, 6]
  start: [8, 6]
  exit: [15, 9]
  islands: 5
  tiles: |
    #################
    ####.#.......##.#
    #....##.#...##..#
    ###..##.##....###
    ###...#.##..#...#
    #....#..#...##..#
    ##.....#,##.##.##
    ###..##...####..#
    ####......####,##
    ##..#..#.####...#
    ##....##.##.##.##
    #.##.##.,....####
    #################
  heights: |
    66655444555566777
    66665444566667777
    67665444566667888
    77765444566667788
    77765444455666778
    77665433445555667
    66654333344444556
    56554322334444445
    55543222234433344
    44443222334433334
    44443323344443333
    44544333455544333
    45554444455554444
  biomes: |
    iiiiiiiiwwwmmmmmm
    iiiiiiiwwwwmmmmmm
    iiiiiiiiwwwwmmmmm
    iiiiiiiwwwwwmmmmm
    iiiiiiiiwwwwmmmmm
    iiiiiiiiwwwwmmmmm
    iiiiiiiiwwwwwmmmm
    iiiiiiiiwwwwwmmmm
    iiiiiiiiiwwwwwmmm
    iiiiiiiiwwwwwwimm
    iiiiiiiiiwwwwwiii
    iiiiiiiiwwwwwiiii
    iiiiiiiiiwwwwiiii
  state:
    stage: 1
    step: 0
    length: 4
    floor: |
      #################
      ####.#.......##.#
      #....##.#...##..#
      ###..##.##....###
      ###...#.##..#...#
      #....#..#...##..#
      ##.....####.##.##
      ###..##...##.#..#
      ####......#######
      ##..#..#.####...#
      ##....##.##.##.##
      #.##.##.#....##.#
      #################
end: hexcave-map
