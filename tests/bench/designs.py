"""Rules, plans, large presets and pictures, each beside a simpler work that stands in for a peer."""

import os
from pathlib import Path

from measure import HEXCAVE, RELEASE, duration, heading, row, run, verdict, wanted

HERE = Path(__file__).parent
SQUARES = "grid={shape: square, width: 359, height: 359}", "join.method=none"

# Each has its settings, and the most that it may take as a multiple of the stand-in's time.
RULES = {
    "`o## -> o.o`": ("{legend: {o: floor}, origin: o, rules: 'o## -> o.o'}", 1.2),
    "`.# -> ..` until full": ("{origin: ., rules: '.# -> ..'}", 3.2),
    "a backtracker by `first`": ("{rules: maze}", 3.2),
}


def layer(program, seeds, *settings, preset=()):
    """The seconds of one whole layer in a survey."""
    options = [word for setting in ["layers=1", *settings] for word in ("--set", setting)]
    words = "--seeds", f"1..{seeds}", "--metrics", "floor", "--jobs", 1
    return run(program, "survey", *preset, *words, *options, repeats=3).seconds / seeds


def compare(work, ours, name, other, most):
    if wanted(work):
        own, base = ours(), other()
        goal = verdict(f"at most {most}", own <= most * base)
        row(work, duration(own), name, duration(base), f"{own / base:.2f}", goal)


def plan(rooms, loops):
    """A row of rooms, with loops of four rooms that leave it and come back two rooms later."""
    main = rooms - 4 * loops
    starts = (1 + loop * ((main - 2) // loops) for loop in range(loops))
    paths = (f"{{name: p{at}, from: main.{at}, to: main.{at + 2}, rooms: 4}}" for at in starts)
    return f"flow.paths=[{{name: main, rooms: {main}}}, {', '.join(paths)}]"


def library(count):
    """Writes a preset of fifteen layers that picks its vaults from so many drawings."""
    rows = ("?###?", "#...#", "#.%s.+", "#...#", "?###?")
    layout = "".join(f"      {line}\n" for line in rows)
    lines = [f"  d{i}:\n    layout: |\n{layout % '.#~'[i % 3]}" for i in range(count)]
    names = ", ".join(f"d{i}: 1" for i in range(count))
    Path("library.yaml").write_text(
        f"layers: 15\nvaults: [{{pick: {{{names}}}, count: 2}}]\ndrawings:\n{''.join(lines)}"
    )
    return run(HEXCAVE, "check", "library.yaml", repeats=3).seconds


def picture(program):
    words = "generate", "caverns", "--seed", 2027, "--size", "256x256", "--layer", 1
    seconds = run(program, *words, "-o", "picture.png", repeats=5).seconds
    size = os.path.getsize("picture.png")
    os.remove("picture.png")
    return seconds, size


def report():
    heading("Rules, plans and presets", "work", "time", "beside", "its time", "ratio", "target")
    for name, (section, most) in RULES.items():
        ours = lambda: layer(HEXCAVE, 100, *SQUARES, "algorithm=rewrite", f"rewrite={section}")
        maze = lambda: layer(RELEASE, 100, *SQUARES, "algorithm=maze")
        compare(f"{name}, 359x359", ours, "`maze`", maze, most)
    for rooms, loops, width, height, most in (40, 4, 120, 80, 4), (100, 16, 200, 130, 50):
        grid = f"grid={{width: {width}, height: {height}}}"
        ours = lambda: layer(HEXCAVE, 100, grid, "algorithm=flow", plan(rooms, loops))
        other = lambda: layer(RELEASE, 100, grid, "algorithm=rooms")
        work = f"`flow`, {rooms} rooms and {loops} loops, {width}x{height}"
        compare(work, ours, "`rooms`", other, most)
    ours = lambda: layer(HEXCAVE, 1000, preset=[HERE / "words.yaml"])
    bare = lambda: layer(RELEASE, 5000, "grid={width: 79, height: 29}", preset=["caverns"])
    compare("a game's own words, 79x29", ours, "`caverns`", bare, 15)
    large, small = (lambda count=count: library(count) for count in (5000, 500))
    compare("`check`, 5,000 drawings", large, "500 drawings", small, 10)
    if wanted("png"):
        (seconds, size), (before, size_before) = picture(HEXCAVE), picture(RELEASE)
        goal = verdict("at most 0.33 and 1.33", 3 * seconds <= before and 3 * size <= 4 * size_before)
        ratios = f"{seconds / before:.2f}; size {size / size_before:.2f}"
        row("`png`, 256x256", duration(seconds), "`png`", duration(before), ratios, goal)
