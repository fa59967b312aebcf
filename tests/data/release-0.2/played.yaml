format: hexcave-map/2
settings:
  seed: 4
  grid:
    shape: square
    width: 19
    height: 11
  algorithm: rooms
  start: centre
  exit: farthest
  rooms:
    count: auto
    size: auto
    shape: mixed
    corridors: 50%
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
    count: 1
  things:
  - {name: gold, glyph: "*", count: 12, apart: 1}
  require: []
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
    goal: exit
    collision: block
    torch: 3
    pace: 0
    view: rows
  layers:
  - {}
  - {}
  - {}
  - frozen: |
      square 19x11
      tiles
      ###################
      ######...##########
      ##...#.....#...####
      ##...+.....+...####
      ##...##....#...####
      ###+###############
      #...########....###
      #.....+....#....###
      #...###....+....###
      #######....########
      ###################
      start [9, 8]
      exit [14, 2]
      thing [8, 1] * "gold"
      thing [13, 2] * "gold"
      thing [2, 3] * "gold"
      thing [4, 3] * "gold"
      thing [8, 3] * "gold"
      thing [10, 3] * "gold"
      thing [10, 4] * "gold"
      lock [3, 5] A
      key [15, 6] a
      thing [13, 7] * "gold"
      thing [14, 7] * "gold"
      thing [15, 7] * "gold"
      thing [3, 8] * "gold"
      thing [14, 8] * "gold"
      islands 1
      biomes
      mmmmmiiiiiiiiirrrrr
      mmmmmiiiiiiiirrrrrr
      mmmmmiiiiiiiirrrrrr
      mmmmmiiiiiiirrrrrrr
      mmmmmiiiiiilrrrrrrr
      mmmmmiiiiilrrrrrrrr
      mmmmmiiiillrrrrrrrr
      mmmmwwiillrrrrrrrrr
      mmmwwwwlllrrrrrrrrr
      mmmwwwwllrrrrrrrrrr
      mmwwwwwllrrrrrrrrrr
      heights 8 flat
      5665444445444444566
      5665543334444445555
      5666543233444445555
      5666543223444445555
      5666543333344455665
      5566543333444456665
      5566544333444456766
      5565544334445556766
      5555544444555667776
      5555544455666677776
      4445555566777788877
depth: 2
score: 0
moves: 22
escaped: false
layers:
- stages: [rooms]
  goal: [1, 4]
  seen: |
    ...................
    ...........ooooo...
    ...........ooooo...
    .ooo...ooooooooo...
    .oooooooooooooo....
    .ooooooooooooooo...
    .ooooooooooooooo...
    .ooo...oooooooo....
    ............oo.....
    ...................
    ...................
  keys: a
  thing_kinds:
  - {name: gold, glyph: "*"}
  - {name: key a, glyph: a, type: key}
  - {name: lock A, glyph: A, type: lock}
  taken: |
    1 [13, 2]
    1 [12, 3]
    1 [12, 5]
  things: |
    1 [12, 1]
    2 [14, 1]
    1 [12, 2]
    1 [13, 2]
    1 [12, 3]
    1 [13, 3]
    1 [14, 3]
    3 [4, 5]
    1 [12, 5]
    1 [1, 6]
    1 [12, 6]
    1 [13, 6]
    1 [14, 6]
    1 [13, 7]
  origin: [9, 5]
  start: [9, 5]
  exit: [1, 4]
  islands: 1
  tiles: |
    ###################
    ############...####
    ############...####
    ############...####
    #...###....#+######
    #...+.+....+...####
    #...###....#...####
    ############...####
    ###################
    ###################
    ###################
  heights: |
    7887765543333344455
    8887665543333444455
    7877655443333444445
    7776554333333333444
    6665544333332223333
    6555544333332222222
    5555554444432222222
    6666665555543333332
    6666666666655433333
    7677777777776544433
    6667777778877654444
  biomes: |
    mmmmmmmmlllllrrrrrr
    mmmmmmmmlllllrrrrrr
    mmmmmmmmlllllrrrrrr
    mmmmmmmmllllrrrrrrr
    mmmmmmmmllllrrrrrrr
    mmmmmmmmlliiirrrrrr
    mmmmmmmmiiiiiiirrrr
    mmmmmmmiiiiiiiiiirr
    mmmmmmiiiiiiiiiiiii
    mmmmmmiiiiiiiiiiiii
    mmmmmiiiiiiiiiiiiii
  state:
    stage: 1
    step: 4
    length: 4
    head: [14, 3]
    floor: |
      ###################
      ############...####
      ############...####
      ############...####
      #...###....#.######
      #..............####
      #...###....#...####
      ############...####
      ###################
      ###################
      ###################
    door: |
      ...................
      ...................
      ...................
      ...................
      ............o......
      ......o....o.......
      ...................
      ...................
      ...................
      ...................
      ...................
- stages: [rooms]
  goal: [15, 8]
  seen: |
    ...................
    .oo................
    .ooo...............
    .oooo..............
    .oooo..............
    .oooo..............
    ...................
    ...................
    ...................
    ...................
    ...................
  thing_kinds:
  - {name: gold, glyph: "*"}
  - {name: key a, glyph: a, type: key}
  - {name: lock A, glyph: A, type: lock}
  things: |
    1 [4, 3]
    3 [9, 3]
    1 [14, 3]
    1 [17, 3]
    1 [9, 4]
    1 [3, 6]
    1 [15, 6]
    1 [17, 6]
    1 [12, 7]
    1 [13, 7]
    1 [1, 8]
    1 [6, 8]
    2 [9, 8]
    1 [12, 8]
  origin: [1, 4]
  start: [1, 4]
  exit: [15, 8]
  islands: 1
  tiles: |
    ###################
    ###################
    #....####....+....#
    #....+...+...#....#
    #....####....#....#
    #+#########+#####+#
    #....#....#...#...#
    #....#....#...#...#
    #....+....#...#...#
    ###################
    ###################
  heights: |
    4455544334555443333
    4455544334444333333
    4455544334443322334
    4455554444433222344
    4555554444433222345
    4455555554432222345
    4444555555433222345
    4334455665543222344
    4334556665543222344
    3334556665543222334
    4334566665543222334
  biomes: |
    iiiimmmmmmmmmmlllll
    iiiimmmmmmmmmllllll
    iiimmmmmmmmmmllllll
    iiimmmmmmmmmlllllll
    iimmmmmmmwwwlllllll
    rrmmmmwwwwwwlllllll
    rrrwwwwwwwwwlllllll
    rrrrwwwwwwwwlllllll
    rrrrwwwwwwwwlllllll
    rrrrwwwwwwwllllllll
    rrrrwwwwwwwllllllll
  state:
    stage: 1
    step: 7
    length: 7
    head: [17, 8]
    floor: |
      ###################
      ###################
      #....####.........#
      #............#....#
      #....####....#....#
      #.#########.#####.#
      #....#....#...#...#
      #....#....#...#...#
      #.........#...#...#
      ###################
      ###################
    door: |
      ...................
      ...................
      .............o.....
      .....o.............
      ...................
      .o.........o.....o.
      ...................
      ...................
      .....o.............
      ...................
      ...................
- stages: [rooms]
  goal: [9, 8]
  thing_kinds:
  - {name: gold, glyph: "*"}
  - {name: key a, glyph: a, type: key}
  - {name: lock A, glyph: A, type: lock}
  things: |
    1 [8, 2]
    3 [10, 2]
    2 [17, 2]
    1 [8, 3]
    1 [9, 3]
    1 [13, 3]
    1 [7, 4]
    1 [8, 4]
    1 [11, 4]
    1 [15, 4]
    1 [3, 6]
    1 [7, 7]
    1 [9, 7]
    1 [8, 8]
  paint: |
    water [16-17, 8]
  origin: [15, 8]
  start: [15, 8]
  exit: [9, 8]
  islands: 1
  tiles: |
    ###################
    ###################
    #######...+...#...#
    #######...#...#...#
    ##....+...#...+...#
    ##....#######+#####
    ##....+...###...###
    #######...###...###
    #######...###...~~#
    ###################
    ###################
  heights: |
    6666666666666766544
    7667776655555555443
    7777776544344444433
    7777776532222333332
    7677776432112222222
    6667765422112222222
    6667765432222222223
    6667776433333322233
    6667776544433332233
    6677877655544433333
    6677887665555443344
  biomes: |
    rrllllllliiiiiiiiii
    rrllllllliiiiiiiiii
    rrrllllliiiiiiiiiii
    rrrrlllliiiiiiiiiii
    rrrrrlliiiiiiiiiiii
    rrrrrwliiiiiiiiiiii
    rrrrrwwwiiiiiiiiiii
    rrrrwwwwwwiiiiiiiii
    rrrwwwwwwwwwiiiiiii
    rrwwwwwwwwwwwwiiiii
    rrwwwwwwwwwwwwwiiii
  state:
    stage: 1
    step: 6
    length: 6
    head: [9, 8]
    floor: |
      ###################
      ###################
      #######.......#...#
      #######...#...#...#
      ##........#.......#
      ##....#######.#####
      ##........###...###
      #######...###...###
      #######...###...###
      ###################
      ###################
    door: |
      ...................
      ...................
      ..........o........
      ...................
      ......o.......o....
      .............o.....
      ......o............
      ...................
      ...................
      ...................
      ...................
- stages: [rooms]
  thing_kinds:
  - {name: gold, glyph: "*"}
  - {name: key a, glyph: a, type: key}
  - {name: lock A, glyph: A, type: lock}
  things: |
    1 [8, 1]
    1 [13, 2]
    1 [2, 3]
    1 [4, 3]
    1 [8, 3]
    1 [10, 3]
    1 [10, 4]
    3 [3, 5]
    2 [15, 6]
    1 [13, 7]
    1 [14, 7]
    1 [15, 7]
    1 [3, 8]
    1 [14, 8]
  paint: |
    shallows [9-10, 9]
    floor [9, 6]
    floor [8, 6]
  origin: [9, 8]
  start: [9, 8]
  exit: [14, 2]
  islands: 1
  tiles: |
    ###################
    ######...##########
    ##...#.....#...####
    ##...+.....+...####
    ##...##....#...####
    ###+###############
    #...####..##....###
    #.....+....#....###
    #...###....+....###
    #######..--########
    ###################
  heights: |
    5665444445444444566
    5665543334444445555
    5666543233444445555
    5666543223444445555
    5666543333344455665
    5566543333444456665
    5566544333444456766
    5565544334445556766
    5555544444555667776
    5555544455666677776
    4445555566777788877
  biomes: |
    mmmmmiiiiiiiiirrrrr
    mmmmmiiiiiiiirrrrrr
    mmmmmiiiiiiiirrrrrr
    mmmmmiiiiiiirrrrrrr
    mmmmmiiiiiilrrrrrrr
    mmmmmiiiiilrrrrrrrr
    mmmmmiiiillrrrrrrrr
    mmmmwwiillrrrrrrrrr
    mmmwwwwlllrrrrrrrrr
    mmmwwwwllrrrrrrrrrr
    mmwwwwwllrrrrrrrrrr
  state:
    stage: 1
    step: 0
    length: 0
    floor: |
      ###################
      ######...##########
      ##...#.....#...####
      ##.............####
      ##...##....#...####
      ###.###############
      #...########....###
      #..........#....###
      #...###.........###
      #######....########
      ###################
end: hexcave-map
