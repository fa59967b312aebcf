format: hexcave-map/2
settings:
  seed: 2
  grid:
    shape: flat
    width: 15
    height: 9
  algorithm: life
  start: centre
  exit: farthest
  life:
    fill: auto
    generations: 4
    birth_limit: 4
    death_limit: 4
    alive: floor
    edge: dead
  vaults: []
  join:
    method: nearest
    min_island: 4
    width: 1
    landing: 0
    loops: 0
  pools:
    cover: 0%
    kind: biome
  locks:
    count: 0
  things: []
  require: [route>=13]
  attempts: 1000
  landscape:
    scale: auto
    height: 8
    octaves: 2
    floor: flat
  regions:
    count: auto
    biomes: [lava, water, moss, ice, rock]
    follow: sites
  play:
    goal: treasure
    collision: block
    torch: 0
    pace: 0
    view: rows
  layers: 2
depth: 1
score: 0
moves: 0
escaped: false
layers:
- stages: [life]
  goal: [2, 2]
  edits: |
    stage 1 life step 2 wall [7, 2]
    stage 1 life step 2 wall [6, 2]
    stage 1 end wall [10, 6]
  roll: 153
  origin: [7, 4]
  start: [7, 4]
  exit: [2, 2]
  islands: 1
  tiles: |
    ###############
    ########...####
    ##...###...####
    ##...##,#....##
    ##...##,##...##
    ##.....#.....##
    ###.......#..##
    #######.#.#.###
    ###############
  heights: |
    556677877777777
    555677777666777
    555566666666677
    555566666666666
    455555555666666
    455666555566666
    456666555555555
    556666654444444
    556666654433344
  biomes: |
    iiiiiirrrrrmmmm
    iiiiiirrrrrmmmm
    iiiiiirrrrrmmmm
    iiiiiirrrrrmmmm
    lllllrrrrrwwwmm
    llllllrrrrwwwwm
    llllllrrrwwwwww
    llllllrrwwwwwww
    llllllrrwwwwwww
  state:
    stage: 1
    step: 4
    length: 4
    floor: |
      ###############
      ########...####
      ##...###...####
      ##...####....##
      ##...#####...##
      ##.....#.....##
      ###.......#..##
      #######.#.#.###
      ###############
- stages: [life]
  stepped_to: {stage: 1, step: 3}
  goal: [12, 6]
  roll: 45
  origin: [2, 2]
  start: [2, 2]
  exit: [12, 6]
  islands: 2
  tiles: |
    ###############
    ###############
    ##,###..,######
    ##,###..#,...##
    ##.###..##...##
    #.......##...##
    #.......##...##
    ###.....###.###
    ###############
  heights: |
    666555455556666
    555554444555566
    555554434455555
    555544334455555
    555544334455554
    555544333445544
    444444333344443
    344444333334443
    333444332233333
  biomes: |
    mmmmmmmmmmmmiii
    mmmmmmmmmmmmiii
    lmmmmmmmmmmiiii
    lllllmmmmmiiiii
    lllllllmlwiiiii
    llllllllrwwiiii
    llllllrrrwwiiii
    llllrrrrrwwwiii
    llrrrrrrrwwwwii
  state:
    stage: 1
    step: 3
    length: 4
    floor: |
      ###############
      ###############
      ######..#######
      ######..##...##
      ##.###..##...##
      #.......##...##
      #.......##...##
      ###.....###.###
      ###############
end: hexcave-map
