format: hexcave-map/1
settings:
  name: coral
  about: Branching passages full of dead ends, grown by inward DLA
  seed: 1177
  grid:
    shape: flat
    width: 17
    height: 13
  algorithm: [dla, wolfram, life]
  start: centre
  exit: farthest
  dla:
    mode: inward
    fill: 34%
    core: 0
  life:
    fill: auto
    generations: 4
    birth_limit: 4
    death_limit: 4
    alive: floor
  wolfram:
    code: 232
    fill: auto
    generations: 0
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
    biomes: [water, ice]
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
- stages: [dla, wolfram, life]
  stepped_to: {stage: 1, step: 0}
  drawn: |
    stage 1 dla step 0 [7, 6]
    stage 1 dla step 51 [7, 2]
    stage 1 dla step 52 [7, 6]
    stage 1 dla step 52 [8, 6]
    stage 3 life step 0 [6, 6]
    stage 3 life step 0 [9, 6]
    stage 3 life step 0 [8, 6]
    stage 3 life step 2 [8, 6]
    stage 3 life step 2 [9, 6]
    stage 3 life step 2 [10, 6]
    stage 3 life step 2 [11, 6]
    stage 3 life step 3 [8, 5]
    stage 3 life step 3 [9, 6]
    stage 3 life step 4 [10, 6]
    stage 3 life step 4 [9, 6]
  origin: [8, 6]
  start: [8, 6]
  exit: [7, 6]
  islands: 1
  tiles: |
    #################
    #################
    #################
    #################
    #################
    #################
    #######..########
    #################
    #################
    #################
    #################
    #################
    #################
  heights: |
    44433211111234566
    44332211111123455
    33332211111123344
    43333222111122233
    44443332221122223
    55554443221111223
    66655544321111122
    76666554321111112
    77766654321111112
    77766554432111111
    66666555433211112
    66655555543322112
    55555555554332222
  biomes: |
    wwwwwwwiiiiiiiiii
    wwwwwwwiiiiiiiiii
    wwwwwwwiiiiiiiiii
    wwwwwwwwiiiiiiiii
    wwwwwwwwiiiiiiiii
    wwwwwwwwiiiiiiiii
    wwwwwwwwiiiiiiiii
    wwwwwwwwiiiiiiiii
    wwwwwwwwiiiiiiiii
    wwwwwwwiiiiiiiwww
    wwwwwwiiiiiiiwwww
    wwwwwwiiiiiiiwwww
    wwwwwwiiiiiiiwwww
  state:
    stage: 1
    step: 0
    length: 56
    floor: |
      #################
      #################
      #################
      #################
      #################
      #################
      #######..########
      #################
      #################
      #################
      #################
      #################
      #################
end: hexcave-map
