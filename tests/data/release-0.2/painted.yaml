format: hexcave-map/2
settings:
  seed: 7
  grid:
    shape: pointy
    width: 17
    height: 11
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
  vaults:
  - name: nook
    layout: |-
      ###
      #.+
      ###
  join:
    method: nearest
    min_island: 4
    width: 1
    landing: 0
    loops: 0
  pools:
    cover: 10%
    kind: biome
  locks:
    count: 0
  things:
  - {name: old bone, count: 3}
  require: []
  attempts: 1000
  landscape:
    scale: auto
    height: 40
    octaves: 2
    floor: noise
  regions:
    count: auto
    biomes: [lava, water, moss, ice, rock]
    follow: chambers
  play:
    goal: exit
    collision: block
    torch: 0
    pace: 0
    view: rows
  layers:
  - {}
  - frozen: |
      pointy 17x11
      tiles
      #################
      #........########
      #.........#######
      #.............###
      ##...###.....::##
      ##...#.+##,##::##
      ##...#####,###::#
      ##......#####::##
      ######..#####:::#
      #############::##
      #################
      start [10, 6]
      exit [7, 7]
      thing [9, 3] % "old bone"
      thing [3, 7] % "old bone"
      thing [5, 7] % "old bone"
      vault [6, 5] "nook"
      islands 1
      biomes
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrr
      heights 40 noise
      1617191b1d1d1c181411101114181a1b1a
      161618191b1b1916120f0f101215171615
      1616181919181613100e0e0f1012121110
      1618191a191714110f0e0e0e0e0f0e0d0c
      17191b1b191613100f0f0f0e0e0d0d0c0b
      181b1d1c1a1612100f10100e0e0d0d0d0d
      181b1d1c1915110f0f10100f0e0e0f1010
      181b1c1a1713100e0f10100f0f0f111313
      171a1a1815110e0d0e1011101012141718
      1718181512100e0e0f1011111114181c1d
      15161512100f0e0f1011121113161b1f20
depth: 1
score: 0
moves: 0
escaped: false
layers:
- stages: [life]
  thing_kinds:
  - {name: old bone, glyph: "%"}
  things: |
    1 [5, 4]
    1 [3, 8]
    1 [6, 8]
  vaults: |
    1 [13, 4]
  paint: |
    lava [6, 5] [6, 6]
    exit [10, 6]
  origin: [8, 5]
  start: [8, 5]
  exit: [10, 6]
  islands: 3
  tiles: |
    #################
    #########...#####
    #########....,###
    ####..###...#+###
    ####....#,###.###
    ###...^.,########
    ###..-^....######
    ##..--.....######
    ###.--...########
    #################
    #################
  heights: |
    211f1b140f0d0e101316161413110e0c0c
    1e1d1914100f1012151616141312100e0f
    1b1a181411111214161715141413121214
    1818161312121315171715141414141518
    151514131314151718171412131416191d
    1112121214161719181613111214181d23
    0f101112141618191814111012151a2127
    10111112141516161512100f12161c2328
    121212121212121312100f1013171d2327
    14141311100f0e0f0e0e0e1013181d2225
    151514110e0c0b0b0b0b0d0f13171c1f22
  biomes: |
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
    mmmmmmmmmmmmmmmmm
  regions: |
    mmmmmmmmmrriiiiii
    mmmmmmmmrrriiiiiw
    llmmmmmmmrrriiiww
    llmmmmmmmrrriwwww
    lllmmmmmmrrrrwwww
    llllmmmmmrrrwwwww
    lllllmmmmmrrwwwww
    lllllmmmmrrwwwwww
    lllllllmmmrwwwwww
    lllllllmmmwwwwwww
    llllllllmmwwwwwww
  state:
    stage: 1
    step: 4
    length: 4
    floor: |
      #################
      #########...#####
      #########....####
      ####..###....####
      ####....#########
      ###.....#########
      ###........######
      ##.........######
      ###......########
      #################
      #################
- stages: [life]
  thing_kinds:
  - {name: old bone, glyph: "%"}
  things: |
    1 [9, 3]
    1 [3, 7]
    1 [5, 7]
  vaults: |
    1 [6, 5]
  origin: [10, 6]
  start: [10, 6]
  exit: [7, 7]
  islands: 1
  tiles: |
    #################
    #........########
    #.........#######
    #.............###
    ##...###.....::##
    ##...#.+##,##::##
    ##...#####,###::#
    ##......#####::##
    ######..#####:::#
    #############::##
    #################
  heights: |
    1617191b1d1d1c181411101114181a1b1a
    161618191b1b1916120f0f101215171615
    1616181919181613100e0e0f1012121110
    1618191a191714110f0e0e0e0e0f0e0d0c
    17191b1b191613100f0f0f0e0e0d0d0c0b
    181b1d1c1a1612100f10100e0e0d0d0d0d
    181b1d1c1915110f0f10100f0e0e0f1010
    181b1c1a1713100e0f10100f0f0f111313
    171a1a1815110e0d0e1011101012141718
    1718181512100e0e0f1011111114181c1d
    15161512100f0e0f1011121113161b1f20
  biomes: |
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
    rrrrrrrrrrrrrrrrr
  state:
    stage: 1
    step: 0
    length: 0
    floor: |
      #################
      #........########
      #.........#######
      #.............###
      ##...###.....####
      ##...#..##.######
      ##...#####.######
      ##......#########
      ######..#########
      #################
      #################
end: hexcave-map
