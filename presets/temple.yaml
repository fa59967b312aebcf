# Every three by three tiles of the map lie somewhere in this drawing, turned or mirrored.
name: temple
about: Pillared halls and wells of fire, grown from a small drawing
grid: {shape: square}
algorithm: sample
sample:
  layout: |
    ################
    #.......##.....#
    #.#.#.#.##.^^^.#
    #..........^^^.#
    #.#.#.#.##.^^^.#
    #.......##.....#
    ###.########.###
    ###.########.###
    #.....####.....#
    #.^^^.####.....#
    #.^^^..........#
    #.....####.....#
    ################
exit: far
join: {loops: 2}
things:
  - {name: offering, glyph: "&", count: 0.8%, where: dead_end}
regions: {follow: chambers, biomes: [rock, lava, rock]}
