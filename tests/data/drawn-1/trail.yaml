format: hexcave-map/1
settings:
  name: worms
  about: Winding passages that swell and narrow, dug by a chain of Perlin worms
  seed: 1162
  grid:
    shape: pointy
    width: 17
    height: 13
  algorithm: dla
  start: centre
  exit: farthest
  worms:
    frequency: 0.12
    radius: 0.8
    origin: chained
  dla:
    mode: inward
    fill: 31%
    core: 1
  wolfram:
    trail: true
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
    biomes: [rock, lava]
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
- stages: [dla]
  stepped_to: {stage: 1, step: 0}
  drawn: |
    stage 1 dla step 0 [6, 5]
    stage 1 dla step 0 [5, 5]
    stage 1 dla step 1 [11, 6]
    stage 1 worms step 24 [9, 6]
    stage 1 worms step 24 [8, 5]
    stage 1 worms step 24 [8, 4]
    stage 1 worms step 29 [6, 5]
    stage 1 worms step 29 [6, 4]
    stage 1 worms step 29 [7, 4]
    stage 1 worms step 29 [8, 4]
    stage 1 worms step 33 [4, 7]
    stage 1 worms step 33 [4, 6]
    stage 1 worms step 33 [3, 6]
    stage 1 worms step 34 [5, 8]
    stage 1 worms step 34 [5, 9]
    stage 1 dla step 41 [5, 10]
    stage 1 dla step 41 [6, 10]
    stage 1 dla step 42 [15, 10]
    stage 1 dla step 42 [14, 10]
    stage 1 dla step 43 [8, 7]
  origin: [8, 6]
  start: [8, 6]
  exit: [5, 5]
  islands: 1
  tiles: |
    #################
    #################
    #################
    #################
    #################
    #####....########
    #######...#######
    #######..########
    #################
    #################
    #################
    #################
    #################
  heights: |
    55444444445555555
    55444445555555554
    55444455554555544
    55444555554555544
    44444555555555544
    44445555555555544
    44445555556655544
    44444455556655544
    33444445556655444
    33344445566655444
    33344445566655544
    33344445556665554
    33344445556666555
  biomes: |
    rrrrrrrrlllllllll
    rrrrrrrllllllllll
    rrrrrrrllllllllll
    rrrrrrlllllllllll
    rrrrrrlllllllllll
    rrrrrllllllllllll
    rrrrrllllllllllll
    rrrrrrlllllllllll
    rrrrrrrllllllllll
    rrrrrrrllllllllll
    rrrrrrrrlllllllll
    rrrrrrrrlllllllll
    rrrrrrrrrllllllll
  state:
    stage: 1
    step: 0
    length: 45
    floor: |
      #################
      #################
      #################
      #################
      #################
      #####....########
      #######...#######
      #######..########
      #################
      #################
      #################
      #################
      #################
end: hexcave-map
