"""How the time of a joined layer grows with ten times the tiles, for the algorithms that plan."""

from measure import duration, heading, row, stage, verdict

SIDES = [130, 410, 1296, 4096]
ALGORITHMS = {
    "rooms": "algorithm=rooms",
    "maze, backtrack": "algorithm=maze",
    "maze, prim": "algorithm=maze maze.method=prim",
    "maze, wilson": "algorithm=maze maze.method=wilson",
    "sample": "algorithm=sample",
}


def report():
    sizes = [f"{side}x{side}" for side in SIDES]
    heading("Ten times the tiles", "work", *sizes, "worst step", "target")
    for name, settings in ALGORITHMS.items():
        for shape in "pointy", "square":
            times = [stage("cave", f"{settings} grid.shape={shape}", size) for size in sizes]
            worst = max(large / small for small, large in zip(times, times[1:]))
            goal = verdict("13x", worst <= 13)
            row(f"{name}, `{shape}`", *map(duration, times), f"{worst:.1f}x", goal)
