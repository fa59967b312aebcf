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
    #...####..##....###
    #.....+....#....###
    #...###....+....###
    #######..--########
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
