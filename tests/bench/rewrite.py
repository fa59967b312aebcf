"""Rewrite rules, beside the `maze` algorithm, which stands in for MarkovJunior."""

from measure import HEXCAVE, duration, heading, row, run, verdict, wanted

SEEDS = 100
GRID = ["layers=1", "grid={shape: square, width: 359, height: 359}", "join.method=none"]

# Each has its settings, and the most that it may take as a multiple of the stand-in's time.
WORKS = {
    "`o## -> o.o`": ("{legend: {o: floor}, origin: o, rules: 'o## -> o.o'}", 1.2),
    "`.# -> ..` until full": ("{origin: ., rules: '.# -> ..'}", 3.2),
    "a backtracker by `first`": ("{rules: maze}", 3.2),
}


def measure(*settings):
    """The seconds of one whole layer in a survey."""
    options = [word for setting in [*GRID, *settings] for word in ("--set", setting)]
    words = "--seeds", f"1..{SEEDS}", "--metrics", "floor", "--jobs", 1
    return run(HEXCAVE, "survey", *words, *options, repeats=3).seconds / SEEDS


def report():
    heading("Rewrite rules, 359x359 squares", "rules", "time", "`maze`", "ratio", "target")
    for name in filter(wanted, WORKS):
        section, most = WORKS[name]
        ours, maze = measure("algorithm=rewrite", f"rewrite={section}"), measure("algorithm=maze")
        goal = verdict(f"at most {most}", ours <= most * maze)
        row(name, duration(ours), duration(maze), f"{ours / maze:.2f}", goal)
