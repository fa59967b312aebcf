format: hexcave-map/1
settings:
  name: caverns
  about: Three layers of rounded chambers, joined by short tunnels
  seed: 1170
  grid:
    shape: pointy
    width: 17
    height: 13
  algorithm: [life, life]
  start: centre
  exit: farthest
  life:
    fill: auto
    generations: 4
    birth_limit: 4
    death_limit: 4
    alive: wall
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
  - algorithm: [life, wolfram]
  - {}
  - {}
depth: 1
score: 0
moves: 0
escaped: false
layers:
- stages: [life, wolfram]
  stepped_to: {stage: 2, step: 6}
  goal: [15, 11]
  drawn: |
    stage 1 life step 0 [7, 6]
    stage 1 life step 0 [6, 6]
    stage 1 life step 0 [5, 6]
    stage 1 life step 0 [5, 7]
    stage 1 life step 0 [7, 5]
    stage 1 life step 0 [9, 6]
    stage 1 life step 1 [6, 5]
    stage 1 life step 3 [7, 4]
    stage 1 life step 3 [9, 6]
    stage 1 life step 3 [7, 5]
    stage 2 wolfram step 3 [8, 7]
    stage 2 wolfram step 3 [9, 7]
    stage 2 wolfram step 3 [10, 7]
    stage 2 wolfram step 3 [10, 6]
    stage 2 wolfram step 6 [8, 6]
  origin: [8, 6]
  start: [8, 6]
  exit: [15, 11]
  islands: 1
  tiles: |
    #################
    #################
    #################
    #################
    #################
    #################
    ########.########
    #...............#
    #..........#....#
    #.........#.....#
    #......####.....#
    #...######......#
    #################
  heights: |
    67777666654444555
    67766666554444555
    67666555555444555
    66665555555444455
    56655444555444455
    56555444454444445
    55554444444444455
    45444333444444555
    34433333344555556
    33333333344555666
    32222233345566667
    32212222334566667
    33212222234555567
  biomes: |
    lllllliiiiiiiiiii
    lllllriiiiiiiiiii
    llllllriiiiiiiiii
    lllllrrriiiiiiiii
    lllllrrrriiiiiiii
    lllllrrrrriiiiiii
    lllllrrrrrmmmiiii
    llllrrrrrmmmmmmmi
    llllrrrrrmmmmmmmm
    lllwwwwwmmmmmmmmm
    lllwwwwwwwmmmmmmm
    lwwwwwwwwwwmmmmmm
    lwwwwwwwwwwwwmmmm
  state:
    stage: 2
    step: 6
    length: 3
    floor: |
      #################
      #################
      #################
      #################
      #################
      #################
      ########.########
      #...............#
      #..........#....#
      #.........#.....#
      #......####.....#
      #...######......#
      #################
- stages: [life, life]
  drawn: |
    stage 1 life step 4 [14, 11]
    stage 2 life step 3 [15, 10]
    stage 2 life step 4 [13, 11]
  origin: [15, 11]
  start: [15, 11]
  exit: [1, 10]
  islands: 1
  tiles: |
    #################
    #...............#
    #.........###...#
    #........####...#
    #........####...#
    #......#####....#
    #......#####....#
    #.....######....#
    #.....######....#
    #.....#####.....#
    #......####.....#
    #......###...#..#
    #################
  heights: |
    66665544455667778
    77666555556667778
    77766555566666778
    77766555666666777
    77766555666666677
    67776655566666677
    67776655555566666
    66776655444566666
    56666654434456666
    55666554333456666
    45555554333455555
    44455554433445555
    33445555444444445
  biomes: |
    mmmmmmiiiiiilllll
    mmmmmmiiiiiilllll
    mmmmmmiiiiiilllll
    mmmmmiiiiiirlllll
    mmmmmmiiiiirlllll
    mmmmmiiiiirrlllll
    mmmmmmiiiirrlllll
    mmmmmiiiirrrllllw
    mmmmmiiiirrrwwwww
    mmmmmiiirrrwwwwww
    mmmmmiiirrrwwwwww
    mmmmmiirrrwwwwwww
    mmmmmiirrwwwwwwww
  state:
    stage: 2
    step: 4
    length: 4
    floor: |
      #################
      #...............#
      #.........###...#
      #........####...#
      #........####...#
      #......#####....#
      #......#####....#
      #.....######....#
      #.....######....#
      #.....#####.....#
      #......####.....#
      #......###...#..#
      #################
    live: |
      .................
      .................
      ..........ooo....
      .........oooo....
      .........oooo....
      .......ooooo.....
      .......ooooo.....
      ......oooooo.....
      ......oooooo.....
      ......ooooo......
      .......oooo......
      .......ooo...o...
      .................
- stages: [life, life]
end: hexcave-map
