"""Running programs, and printing what they took as Markdown."""

import os
import subprocess
import time
from typing import NamedTuple

HEXCAVE = os.environ["HEXCAVE"]
RELEASE = os.environ.get("BENCH_RELEASE", HEXCAVE)  # an earlier version, for the stand-ins
SHAPES = ["pointy", "flat", "square"]


class Usage(NamedTuple):
    seconds: float  # of processor time
    peak: float  # bytes
    wall: float


def run(*words, repeats=1):
    """The least that a command took. A child of Python would count Python's memory as its own."""
    usages = []
    for _ in range(repeats):
        began = time.perf_counter()
        report = subprocess.check_output(["./usage", *map(str, words)])
        usages.append(Usage(*map(float, report.split()), time.perf_counter() - began))
    return Usage(*map(min, zip(*usages)))


def reported(*words, **environment):
    """The seconds that a program says it took."""
    return float(subprocess.check_output(map(str, words), env=os.environ | environment))


def stage(name, settings="", size="1024x1024", **environment):
    width, height = size.split("x")
    words = f"seed=2027 grid.width={width} grid.height={height} {settings}".strip(" ").split(" ")
    return reported("./stages", name, *words, **environment)


def wanted(name):
    """Whether to measure a row. BENCH_ONLY may hold a word that its name must have."""
    return os.environ.get("BENCH_ONLY", "") in name


def duration(seconds):
    for unit, name in (1, "s"), (1e-3, "ms"), (1e-6, "µs"):
        if seconds >= unit * 0.9995 or name == "µs":
            return f"{seconds / unit:.3g} {name}"


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def verdict(target, met):
    return target if met else f"{target}, **missed**"
