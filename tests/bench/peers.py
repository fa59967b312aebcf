"""Each stage against the best peer, on the same map and one thread."""

import shutil
import time
from pathlib import Path

from measure import duration, heading, reported, row, run, stage, verdict, wanted

SIDE = 1024
SQUARE_CAVE = "grid.shape=square life.rule=B5678/S45678"
CORNERS = f"start=1,1 exit={SIDE - 2},{SIDE - 2}"


def best_of(work, repeats=7):
    def once():
        began = time.thread_time()
        work()
        return time.thread_time() - began

    return min(once() for _ in range(repeats))


def last_map():
    import numpy

    return numpy.fromfile("map", numpy.uint8).reshape(SIDE, SIDE)


def golly(rule="B245/S3H", algorithm="QuickLife", longer=400):
    """A hundred generations, from the difference between a short run and a longer one."""
    if not shutil.which("bgolly"):
        raise FileNotFoundError
    cells = Path("map").read_bytes().translate(bytes.maketrans(b"\0\1", b"bo"))
    rows = b"$\n".join(cells[at : at + SIDE] for at in range(0, len(cells), SIDE))
    Path("map.rle").write_bytes(b"x = %d, y = %d, rule = %s\n%s!\n" % (SIDE, SIDE, rule.encode(), rows))

    def generations(count):
        options = ("-q", "-q", "-a", algorithm, "-m", count, "-i", count)
        return run("bgolly", *options, "map.rle", repeats=7).seconds

    return (generations(4 + longer) - generations(4)) * 100 / longer


def opencv():
    import cv2

    cv2.setNumThreads(1)
    floor = last_map()
    return best_of(lambda: cv2.connectedComponents(floor, connectivity=4), 30)


def opencv_contours():
    import cv2

    cv2.setNumThreads(1)
    floor = last_map()
    return best_of(lambda: cv2.findContours(floor, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE), 15)


def scipy_search():
    """The graph of the hexes is built beforehand, and that is not counted."""
    import numpy
    from scipy.sparse import csgraph, csr_matrix

    floor = last_map().ravel()
    tiles = numpy.flatnonzero(floor)
    shift = tiles // SIDE % 2
    steps = [-1, 1] + [down + shift - left for down in (-SIDE, SIDE) for left in (0, 1)]
    starts, ends = numpy.tile(tiles, 6), numpy.concatenate([tiles + step for step in steps])
    passable = floor[ends] == 1
    number = numpy.cumsum(floor, dtype=numpy.int32) - 1
    edges = number[starts[passable]], number[ends[passable]]
    graph = csr_matrix((numpy.ones(passable.sum()), edges))
    centre = number[SIDE // 2 * SIDE + SIDE // 2]
    return best_of(lambda: csgraph.breadth_first_order(graph, centre))


def scipy_regions():
    from scipy.ndimage import distance_transform_edt

    empty = last_map() == 0
    return best_of(
        lambda: distance_transform_edt(empty, return_distances=False, return_indices=True)
    )


def node(package, work, size):
    """Runs one of the works of node.js, which needs that package."""
    if not Path("node_modules", package).exists():
        raise FileNotFoundError
    script = Path(__file__).with_name("node.js")
    return reported("node", script, work, *size.split("x"), NODE_PATH="node_modules")


def compare(work, ours, name, peer, target):
    """Our stage runs first, since it leaves the map for the peer."""
    if not wanted(work):
        return
    own = None
    try:
        own = ours()
        other = peer()
    except (ImportError, FileNotFoundError):
        row(work, duration(own) if own else "missing", name, "missing", "", "")
        return
    ratio = other / own
    goal = verdict(f"{target}x", ratio >= target) if target else ""
    row(work, duration(own), name, duration(other), f"{ratio:,.1f}x", goal)


def playing():
    """What a game asks at each turn, on squares. A radius of 0 is no limit."""
    maps = {
        "a cave": "life: {rule: B5678/S45678, fill: 55%}",
        "rooms": "algorithm: rooms",
        "a pillared hall": "life: {fill: 93%, generations: 0}",
    }

    def timed(who, work, radius, name, size):
        width, height = size.split("x")
        preset = f"{{grid: {{width: {width}, height: {height}}}, {maps[name]}}}"
        return lambda: reported("./playing", who, work, radius, preset)

    for case in ("a cave", "80x40"), ("rooms", "80x40"), ("a cave", "1024x1024"):
        ours, peer = (timed(who, "field", 0, *case) for who in ("hexcave", "libtcod"))
        compare(f"`field` with costs, {', '.join(case)}", ours, "libtcod Dijkstra", peer, 5)
    for name in maps:
        for radius in 10, 0:
            ours, peer = (timed(who, "sight", radius, name, "80x40") for who in ("hexcave", "libtcod"))
            work = f"`sight`, radius {radius or 'unlimited'}, {name}, 80x40"
            compare(work, ours, "libtcod symmetric shadowcast", peer, 2)
    ours, peer = (timed("hexcave", "change", 10, "a cave", size) for size in ("1024x1024", "80x40"))
    compare("`set_tile` and `sight`, 1024x1024", ours, "the same at 80x40", peer, None)

    for work, name in ("field", "Dijkstra"), ("sight", "PreciseShadowcasting"), ("far_sight", "PreciseShadowcasting"):
        ours, peer = (lambda who=who: node("hexcave", who + work, "80x40") for who in ("", "rot_"))
        title = {"field": "`field`", "sight": "`sight`, radius 10,", "far_sight": "`sight`, unlimited,"}[work]
        compare(f"{title} from JavaScript, 80x40", ours, f"rot.js `{name}`", peer, 5)


def report():
    heading("Against peers", "work", "hexcave", "peer", "its time", "ratio", "target")
    noise = "life.rule=B245/S3H life.fill=50% life.generations=0 join.method=none"
    levels = {"widest": ("", 6), "avx2": (", AVX2 at most", 6), "baseline": (", baseline", 3)}
    for level, (note, target) in levels.items():
        ours = lambda: stage("step", noise, HEXCAVE_SIMD=level)
        compare(f"100 generations of `B245/S3H`{note}", ours, "Golly QuickLife", golly, target)
    for rule, in_golly, algorithm, longer, target in (
        ("B2o/S2m34H", "MAPFAMgVwhXAP4AP4B+gH4A6A", "QuickLife", 100, 3),
        ("345/2/4H", "345/2/4H", "Generations", 100, 100),
    ):
        ours = lambda: stage("step", noise.replace("B245/S3H", rule))
        peer = lambda: golly(in_golly, algorithm, longer)
        compare(f"100 generations of `{rule}`", ours, f"Golly {algorithm}", peer, target)

    ours = lambda: stage("islands", f"{SQUARE_CAVE} join.method=none")
    compare("islands of a cave", ours, "OpenCV `connectedComponents`", opencv, 2)
    ours = lambda: stage("outlines", SQUARE_CAVE)
    compare("outlines of a cave", ours, "OpenCV `findContours`", opencv_contours, 2)
    ours = lambda: stage("distances")
    compare("distance to every tile", ours, "SciPy `breadth_first_order`", scipy_search, 2)
    for name, shape, ways in (
        ("hex_route", "hexes", "four-way"),
        ("route", "squares", "eight-way"),
    ):
        ours = lambda: stage(name, f"{SQUARE_CAVE} {CORNERS}")
        peer = lambda: reported("./tcod", ways)
        compare(f"route from corner to corner, {shape}", ours, f"libtcod A*, {ways}", peer, 15)
    peer = lambda: reported("./tcod", "heights")
    compare("Perlin heights, 4 octaves", lambda: stage("heights"), "libtcod noise", peer, 58)

    for sites in 32, 1024:
        ours = lambda: stage("regions", f"grid.shape=square regions.count={sites}")
        name = "SciPy `distance_transform_edt`"
        compare(f"Voronoi, {sites:,} sites", ours, name, scipy_regions, 10)

    for size, target in ("80x40", 50), ("256x256", 500):
        ours = lambda: stage("cave", "join.min_island=0", size)
        peer = lambda: node("rot-js", "Cellular", size)
        compare(f"a joined cave, {size}", ours, "rot.js `Cellular`", peer, target)

    for calls, target in ("open", 30), ("generate", None):
        ours = lambda: node("hexcave", calls, "80x40")
        peer = lambda: node("rot-js", "Cellular", "80x40")
        work = f"a joined cave, 80x40, by JavaScript's `{calls}()`"
        compare(work, ours, "rot.js `Cellular`", peer, target)

    for name, generator, target in ("maze", "EllerMaze", 1), ("rooms", "Digger", 10):
        ours = lambda: stage("cave", f"grid.shape=square algorithm={name}", "256x256")
        peer = lambda: node("rot-js", generator, "256x256")
        compare(f"`{name}`, joined, 256x256", ours, f"rot.js `{generator}`", peer, target)

    for size in "48x48", "128x128":
        drawing = f"sample.layout={Path(__file__).with_name('halls.txt').read_text()}"
        ours = lambda: stage("cave", f"grid.shape=square algorithm=sample {drawing}", size)
        peer = lambda: node("wavefunctioncollapse", "sample", size)
        compare(f"`sample`, joined, {size}", ours, "npm `wavefunctioncollapse`", peer, 45)

    dla = "algorithm=dla dla.mode=inward dla.fill=25% dla.core=0"
    peer = lambda: stage("plain_walk", dla)
    compare("inward DLA to 25%", lambda: stage("algorithm", dla), "the plain walk", peer, 15)

    playing()
