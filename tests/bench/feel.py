"""What a person at the terminal waits for: the real program, on a pseudo-terminal."""

import contextlib
import fcntl
import os
import pty
import random
import select
import signal
import statistics
import struct
import tempfile
import termios
import time
from pathlib import Path
from typing import NamedTuple

from measure import HEXCAVE, RELEASE, duration, heading, row, run, stage, verdict, wanted

VIEWS = {"rows": "", "honeycomb": "z", "overview": "zz", "isometric": ":isom\r", "first person": "F"}
PRESETS = [path.stem for path in Path(__file__).parents[2].glob("presets/[a-z]*.yaml")]
QUERY, ANSWER = b"\033[5n", b"\033[0n"  # of a terminal's status


class Frame(NamedTuple):
    seconds: float  # of the program's processor time
    size: int
    wait: float = 0  # on the wall, from the key to the last output


class Explorer:
    def __init__(self, *words, columns=80, rows=24, colour="", launching=False, program=HEXCAVE):
        """With `launching`, it does not wait for the first frame."""
        self.home = tempfile.TemporaryDirectory()
        environment = {"HOME": self.home.name, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        environment["COLORTERM"] = colour
        self.began = time.perf_counter()
        self.pid, self.link = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
            os.execve(program, [program, *words], environment)
        if not launching:
            self.first = self.frame(0, patience=60)
            self.launch = self.last_output - self.began

    def close(self):
        os.kill(self.pid, signal.SIGKILL)  # so that it saves nothing
        os.waitpid(self.pid, 0)
        os.close(self.link)
        self.home.cleanup()

    def used(self):
        """The processor time of all its threads, by the number that Linux gives that clock."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def asleep(self):
        return Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[0] == "S"

    def frame(self, used_before, patience=0.004):
        """Reads until the program waits for a key, answering its queries as a terminal does."""
        size = 0
        while True:
            used = self.used()
            if select.select([self.link], [], [], patience)[0]:
                size += len(self.read())
                self.last_output = time.perf_counter()
                patience = 0.004
            elif self.asleep() and used_before < used == self.used():
                return Frame(used - used_before, size)

    def press(self, keys):
        frames = []
        for key in keys:
            used, pressed = self.used(), time.perf_counter()
            os.write(self.link, key.encode())
            frames.append(self.frame(used)._replace(wait=self.last_output - pressed))
        return frames

    def answer(self, keys, text):
        """The time on the wall from some keys to output that has the text."""
        while select.select([self.link], [], [], 0.005)[0]:
            self.read()
        pressed, output = time.perf_counter(), b""
        os.write(self.link, keys.encode())
        while text not in (output := output + self.read()):
            pass
        return time.perf_counter() - pressed

    def read(self):
        output = os.read(self.link, 1 << 16)
        if QUERY in output:
            os.write(self.link, ANSWER)
        return output


def exploring(*words, **window):
    return contextlib.closing(Explorer(*words, **window))


def median(frames, field):
    return statistics.median(getattr(frame, field) for frame in frames)


def stroll(keys, count):
    """Keys in runs, as when one is held."""
    chance = random.Random(1)
    return "".join(chance.choice(keys) * 4 for _ in range(count // 4))


def time_row(what, seconds, target):
    row(what, duration(seconds), verdict(duration(target), seconds <= target))


def bytes_row(what, size, target):
    row(f"bytes: {what}", f"{size:,.0f}", verdict(f"{target:,}", size <= target))


def launches():
    def launch(preset):
        with exploring(preset, "--seed", "2027") as explorer:
            return explorer.launch

    seconds, preset = max((min(launch(name) for _ in range(5)), name) for name in PRESETS)
    time_row(f"launch to first frame, slowest preset (`{preset}`)", seconds, 0.010)


def moves():
    """The 90th percentile, on whichever size of map is slower, with or without a torch."""

    def move(size, torch, keys, **window):
        words = "caverns", "--seed", "2027", "--size", size, "--set", "layers=1"
        with exploring(*words, "--set", f"play.torch={torch}", **window) as explorer:
            explorer.press(keys)
            frames = explorer.press(stroll("wasd", 60))
            return statistics.quantiles([frame.seconds for frame in frames], n=10)[-1]

    cases = [(size, torch) for size in ("39x21", "4096x4096") for torch in (0, 8)]
    for view, keys in VIEWS.items():
        time_row(f"a move, {view}", max(move(*case, keys) for case in cases), 0.002)
    slowest = max(move(*case, "F", columns=200, rows=50) for case in cases)
    time_row("a move, first person at 200x50", slowest, 0.008)


def generations():
    def steps(program):
        with exploring("caverns", "--seed", "2027", "--size", "1024x1024", program=program) as explorer:
            return [median(explorer.press(key * 9), "seconds") for key in "gG"]

    row("a finished 1024x1024 layer of `life`", duration(stage("layer")), "")
    runs = [steps(HEXCAVE) + steps(RELEASE) for _ in range(3)]
    times = list(map(min, zip(*runs)))
    for key, own, before in zip("gG", times, times[2:]):
        goal = verdict(f"1.1 times the earlier version's {duration(before)}", own <= 1.1 * before)
        row(f"`{key}` on it, rejoined and drawn", duration(own), goal)
    layers = {side: stage("layer", size=f"{side}x{side}") for side in (130, 410, 1296, 4096)}
    for small, large in zip(layers, list(layers)[1:]):
        ratio = layers[large] / layers[small]
        what = f"ten times the tiles, {small}x{small} to {large}x{large}"
        row(what, f"{ratio:.1f}x the time", verdict("13x", ratio <= 13))


def levels():
    def cost(*words):
        count = 5000
        seeds = "--seeds", f"1..{count}", "--metrics", "floor", "--jobs", 1
        return run(HEXCAVE, "survey", *words, *seeds, repeats=5).seconds / count

    level = cost(Path(__file__).with_name("level.yaml"))
    ratio = level / cost("caverns", "--size", "79x29", "--set", "layers=1")
    measured = f"{duration(level)}, {ratio:.1f}x a bare cave"
    row("a 79x29 level with every pass", measured, verdict("10x", ratio <= 10))


def changes():
    def measure(preset):
        with exploring(preset, "--seed", "2027", "--size", "fit", columns=200, rows=50) as explorer:
            frames = [explorer.press(key * 9) for key in "gr"]
            explorer.press(["e", "\033OB"])  # Down, to the algorithm's first setting
            frames.append(explorer.press(["\033OC", "\033OD"] * 5))
            return [(median(each, "seconds"), preset) for each in frames]

    for what, times in zip(("`g`", "`r`", "a nudged setting"), zip(*map(measure, PRESETS))):
        seconds, preset = max(times)
        time_row(f"{what} at 200x50, slowest preset (`{preset}`)", seconds, 0.008)


def backgrounds():
    """Keys go on from a slow change to the largest map until it is on the screen."""
    cases = {"`r`": "r", "Tab": "\t", "an added stage": "Al", "adopting": "c\033OC\r"}
    for what, keys in cases.items():
        with exploring("caverns", "--seed", "2027", "--size", "4096x4096") as explorer:
            waits = [explorer.answer(keys, b"Working"), explorer.answer(":", b"Commands")]
            after = 0  # keys since the change's thread ended, the first of which meet its result
            while after < 5:
                waits.append(explorer.answer("Q", b"Q"))
                waits.append(explorer.answer("\x7f", b""))
                after += len(list(Path(f"/proc/{explorer.pid}/task").iterdir())) == 2
        time_row(f"the longest wait for a key after {what} at 4096x4096", max(waits), 0.016)


def palettes():
    """The slowest key, from opening the palette to running a command, on the largest map."""
    words = "caverns", "--seed", "2027", "--size", "4096x4096"
    with exploring(*words, columns=200, rows=50) as explorer:
        seconds = max(frame.seconds for frame in explorer.press(":view rows\r"))
    time_row("a key in the palette at 200x50", seconds, 0.016)


def autosaves():
    """Keys go on from a change to the largest map until its autosave is on disk."""
    with exploring("caverns", "--seed", "2027", "--size", "4096x4096") as explorer:
        explorer.press("g")
        frames = []
        while not any(Path(explorer.home.name).glob("**/hexcave/*.yaml")):
            frames += explorer.press("??")
    time_row("the longest wait for a key during an autosave", max(f.wait for f in frames), 0.050)


def strokes():
    """A frame is a key of a stroke, the one that ends it included. The slowest tool is shown."""
    words = "caverns", "--seed", "2027", "--size", "1024x1024", "--set", "layers=1"
    tools = {"brush 1": "", "brush 65": ")" * 16, "box": "TT", "wall": ")#", "raw": "J)"}

    def slowest(keys):
        with exploring(*words) as explorer:
            explorer.press("D" + "k" * 40 + keys)
            strokes = [explorer.press(" " + "lllj" * 2 + " ") for _ in range(5)]
            return max(median(frames, "seconds") for frames in zip(*strokes))

    seconds, tool = max((slowest(keys), tool) for tool, keys in tools.items())
    time_row(f"a frame of a stroke at 1024x1024, slowest ({tool})", seconds, 0.016)
    with exploring(*words) as explorer:
        explorer.press("D-))))")
        for way in "lh" * 18:  # 1,080 strokes paint 36 bands of 8 by 360 tiles.
            explorer.press([" " + way * 12 + " "] * 30 + ["j" * 8])
        status = Path(f"/proc/{explorer.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    row("memory after painting 100,000 tiles", f"{peak:.0f} MB", verdict("50 MB", peak <= 50))


def surveys():
    count = 20000
    words = "survey", "--set", "layers=1", "--metrics", "floor,route", "--seeds", f"1..{count}"
    one, two = (run(HEXCAVE, *words, "--jobs", jobs, repeats=7) for jobs in (1, 2))
    rate, gain = count / one.seconds, one.wall / two.wall
    target = verdict("20,000", rate >= 20000)
    row("`survey` at 39x21, one core", f"{rate:,.0f} maps a second", target)
    row("`survey` on two cores", f"{gain:.2f}x", verdict("1.8x", gain >= 1.8))


def idling():
    with exploring("caverns", "--seed", "2027") as explorer:
        used = explorer.used()
        time.sleep(2)
        share = (explorer.used() - used) / 2
        size = explorer.frame(0).size
    target = verdict("0, 0.1%", not size and share < 0.001)
    row("idle", f"{size} bytes, {share:.3%} of a core", target)


def traffic():
    first, true_colour, first_moves, moving, settling, scrolling = [], [], [], [], [], []
    for seed in map(str, range(2027, 2032)):
        with exploring("caverns", "--seed", seed) as explorer:
            first.append(explorer.first)
            settling += explorer.press("[gggg")[1:]
        with exploring("caverns", "--seed", seed) as explorer:
            setting_out, *rest = [frame for frame in explorer.press(stroll("wasd", 40)) if frame.size]
            first_moves.append(setting_out)
            moving += rest
        with exploring("caverns", "--seed", seed, colour="truecolor") as explorer:
            true_colour.append(explorer.first)
        # With open floor in all but a few places, every key is a move.
        words = "--size", "1024x1024", "--set", "life={fill: 70%, generations: 1}"
        with exploring("caverns", "--seed", seed, *words) as explorer:
            scrolling += explorer.press("ddds" * 15 + "wwwd" * 10)
    mean = lambda frames: statistics.mean(frame.size for frame in frames)
    bytes_row("first frame", mean(first), 14000)
    bytes_row("first frame in true colour", mean(true_colour), 28000)
    bytes_row("a move", mean(moving), 100)
    row("bytes: the first move, which changes the two lines below the map", f"{mean(first_moves):,.0f}", "")
    row("bytes: a generation of a settling cave", f"{mean(settling):,.0f}", "")
    bytes_row("a move of a long walk, with scrolling", mean(scrolling), 600)


def held_key():
    """A link of 56 kbit/s with deep buffers, and `r` held for three seconds from launch on."""
    rate, repeat, tick = 7000, 1 / 30, 0.01
    with exploring("caverns", "--seed", "2027", launching=True) as explorer:
        backlog, next_key, let_go = b"", explorer.began, explorer.began + 3
        last_shown = explorer.began
        while (now := time.perf_counter()) < max(let_go, last_shown) + 1:
            if next_key <= now < let_go:
                os.write(explorer.link, b"r")
                next_key += repeat
            while select.select([explorer.link], [], [], 0)[0]:
                backlog += os.read(explorer.link, 1 << 16)
            if backlog:
                count, query = int(rate * tick), backlog.find(QUERY)
                if 0 <= query < count:
                    count = query + len(QUERY)
                    os.write(explorer.link, ANSWER)
                backlog, last_shown = backlog[count:], now
            time.sleep(tick)
    time_row("a held key at 56 kbit/s, until the screen stops", max(last_shown - let_go, 0), 3)


def report():
    heading("At the terminal", "what", "measured", "target")
    timed = launches, moves, generations, levels, changes, palettes, backgrounds, autosaves
    for part in *timed, strokes, surveys, idling, traffic, held_key:
        if wanted(part.__name__):
            part()
