format: hexcave-map/1
settings:
  name: mines
  about: Small chambers linked by straight shafts, on flat hexes
  seed: 1052
  grid:
    shape: square
    width: 17
    height: 13
  algorithm: [life, wolfram]
  layout: |
    #################
    #################
    #################
    #################
    #################
    #################
    #################
    #################
    #################
    #################
    #################
    #################
    #################
  start: centre
  exit: farthest
  life:
    fill: 42%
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
    method: centroid
    min_island: 6
  landscape:
    scale: auto
    height: 8
    octaves: 2
    floor: flat
  regions:
    count: auto
    biomes: [rock, rock, lava]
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
- stages: [life, wolfram]
  stepped_to: {stage: 2, step: 5}
  drawn: |
    stage 1 life step 0 [8, 6]
    stage 1 life step 0 [7, 5]
    stage 1 life step 0 [8, 5]
    stage 1 life step 1 [9, 7]
    stage 1 life step 1 [10, 8]
    stage 1 life step 1 [11, 9]
    stage 1 life step 1 [7, 5]
    stage 1 life step 4 [8, 6]
    stage 1 life step 4 [7, 6]
    stage 2 wolfram step 0 [8, 6]
    stage 2 wolfram step 1 [7, 6]
    stage 2 wolfram step 1 [8, 6]
    stage 2 wolfram step 3 [9, 7]
    stage 2 wolfram step 5 [8, 6]
    stage 2 wolfram step 6 [8, 6]
  origin: [8, 6]
  start: [8, 6]
  exit: [8, 5]
  islands: 1
  tiles: |
    #################
    #################
    #################
    #################
    #################
    ########,########
    ########.########
    #################
    #################
    #################
    #################
    #################
    #################
  heights: |
    55554444445544444
    55555444555544444
    55666555565544455
    56676666666544556
    56777666666655566
    56787666666666666
    67887666666666666
    67887766666666665
    67777666666666655
    66666666666666655
    66665555556666665
    55555555555667766
    65555555555667776
  biomes: |
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrllrrrrrrrr
    rrrrrrllllllrrrrr
    rrrrrllllllllllrr
    rrrrlllllllllllll
    rrrllllllllllllll
  state:
    stage: 2
    step: 5
    length: 3
    floor: |
      #################
      #################
      #################
      #################
      #################
      #################
      ########.########
      #################
      #################
      #################
      #################
      #################
      #################
end: hexcave-map
