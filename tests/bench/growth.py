"""How time and memory grow with ten times the tiles, for every algorithm and pass but DLA."""

from measure import HEXCAVE, duration, heading, row, run, verdict, wanted

SIDES = [130, 410, 1296, 4096]
SHRINE = r'"? # # ?\n# . . #\n# . . +\n? # # ?\n"'
WORKS = {
    "walk": ["algorithm=walk", "walk.revisit=true"],
    "worms": ["algorithm=worms"],
    "life": [],
    "life, `345/2/4`": ["life={rule: 345/2/4, fill: 30%}"],
    "wolfram": ["algorithm=wolfram"],
    "rooms": ["algorithm=rooms"],
    "maze, backtrack": ["algorithm=maze"],
    "maze, prim": ["algorithm=maze", "maze.method=prim"],
    "maze, wilson": ["algorithm=maze", "maze.method=wilson"],
    "sample": ["algorithm=sample"],
    "flow": ["algorithm=flow"],
    "rewrite": ["algorithm=rewrite"],
    "vaults": [f"vaults=[{{name: shrine, count: 5, layout: {SHRINE}}}]"],
    "joining by `centroid`": ["join.method=centroid"],
    "joining by `route`": ["join.method=route"],
    "loops": ["join.loops=auto"],
    "width": ["join.width=3"],
    "pools": ["pools.cover=20%"],
    "pools, biomes by chamber": ["pools.cover=20%", "regions.follow=chambers"],
    "locks": ["locks.count=3"],
    "patches": ["patches=[{kind: shallows, cover: 15%, size: 12}]"],
    "things": ["things=[{name: gold, count: 20, where: dead_end, apart: 6}]"],
}


def measure(settings, side):
    """The seconds and the peak bytes of one layer. Small ones are surveyed on many seeds."""
    count = max(4_000_000 // side**2, 1)
    words = "--size", f"{side}x{side}", "--seeds", f"1..{count}", "--metrics", "floor", "--jobs", 1
    options = [word for setting in ["layers=1", *settings] for word in ("--set", setting)]
    usage = run(HEXCAVE, "survey", *words, *options, repeats=2)
    return usage.seconds / count, usage.peak


def report():
    sizes = [f"{side}x{side}" for side in SIDES]
    heading("Ten times the tiles", "work", *sizes, "worst step", "bytes a tile", "target")
    for name in filter(wanted, WORKS):
        for shape in "pointy", "square":
            settings = [*WORKS[name], f"grid.shape={shape}"]
            times, peaks = zip(*(measure(settings, side) for side in SIDES))
            worst = max(large / small for small, large in zip(times, times[1:]))
            memory = peaks[-1] / SIDES[-1] ** 2
            goal = verdict("13x, 24", worst <= 13 and memory <= 24)
            row(f"{name}, `{shape}`", *map(duration, times), f"{worst:.1f}x", f"{memory:.1f}", goal)
