"""How time and memory grow with the map, through each way that a user reaches it."""

import os
from pathlib import Path

from measure import HEXCAVE, SHAPES, duration, heading, row, run

SIZES = ["39x21", "256x256", "1024x1024", "4096x4096"]
FORMATS = {"text": "txt", "map": "yaml"}
FORMATS |= {name: name for name in ("json", "csv", "tmx", "tmj", "rle", "png", "gif")}
ALGORITHMS = {
    "walk": "algorithm=walk",
    "walk, revisiting": "algorithm=walk walk.revisit=true",
    "worms": "algorithm=worms",
    "dla, inward": "algorithm=dla",
    "dla, outward": "algorithm=dla dla.mode=outward",
    "dla, central": "algorithm=dla dla.mode=central",
    "life": "algorithm=life",
    "life, `B2/S34`": "life.rule=B2/S34 life.fill=30% life.generations=20",
    "wolfram": "algorithm=wolfram",
    "rooms": "algorithm=rooms",
    "maze, backtrack": "algorithm=maze",
    "maze, prim": "algorithm=maze maze.method=prim",
    "maze, wilson": "algorithm=maze maze.method=wilson",
    "sample": "algorithm=sample",
    "life, joined by `centroid`": "join.method=centroid",
    "life, joined by `route`": "join.method=route",
}


def tiles(size):
    width, height = map(int, size.split("x"))
    return width * height


def options(size, settings=""):
    words = f"layers=1 {settings}".split()
    return ["--size", size, *(part for word in words for part in ("--set", word))]


def measure(size, *words):
    return run(HEXCAVE, *words, repeats=3 if tiles(size) < 10**6 else 1)


def scale_row(what, measured):
    """`measured` gives a usage for each shape that it tries; the worst is shown."""
    usages = [measured(size) for size in SIZES]
    times = [duration(max(usage.seconds for usage in shapes)) for shapes in usages]
    row(what, *times, f"{max(usage.peak for usage in usages[-1]) / tiles(SIZES[-1]):.1f}")


def generate(size, settings, *words):
    return measure(size, "generate", "--seed", "31415", *options(size, settings), *words)


def report():
    heading("By size", "work", *SIZES, "bytes a tile")
    for name, settings in ALGORITHMS.items():

        def shaped(size):
            shapes = SHAPES[:1] if "dla" in name and size == SIZES[-1] else SHAPES  # for brevity
            return [generate(size, f"{settings} grid.shape={shape}") for shape in shapes]

        scale_row(name, shaped)

    for name, ending in FORMATS.items():
        path = lambda size: f"out/{size}.{ending}"
        os.makedirs("out", exist_ok=True)
        scale_row(f"life as `{name}`", lambda size: [generate(size, "", "-o", path(size))])
        if name in ("map", "json", "tmj", "rle"):
            scale_row(f"loading that `{name}`", lambda size: [measure(size, "generate", path(size))])
        for written in Path("out").iterdir():
            written.unlink()

    for name in ("svg", "glb"):  # They hold too few tiles for the last size, and are not kept.
        usages = [generate(size, "", "-f", name, "-o", os.devnull) for size in SIZES[:-1]]
        times = [duration(usage.seconds) for usage in usages]
        row(f"life as `{name}`", *times, "", f"{usages[-1].peak / tiles(SIZES[-2]):.1f}")

    def survey(size):
        words = "survey", "--seeds", "1..1", "--jobs", "1"
        return [measure(size, *words, *options(size, f"grid.shape={shape}")) for shape in SHAPES]

    scale_row("`survey`, every metric", survey)
