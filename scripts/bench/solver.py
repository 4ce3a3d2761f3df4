"""The solver beside BitBully, on one thread and two, and with the book from a fresh process.

Usage: solver.py FOLDER [BASELINE], where FOLDER holds the sets named below, as end-easy.txt and so on, and BASELINE is
another build of inarow to compare with.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from subprocess import PIPE

import bitbully
from common import INAROW, report, run_measured, seconds

Timer = Callable[[list[str]], float]

# Each set, how many of its positions are timed, and how many BitBully gets.
SETS = [
    ("end-easy", 1000, 1000),
    ("middle-easy", 1000, 1000),
    ("middle-medium", 1000, 1000),
    ("begin-easy", 1000, 1000),
    ("begin-medium", 1000, 200),
    ("begin-hard", 50, 10),
]
LARGE_SETS = [(8, 8), (9, 7), (7, 9)]
# Columns, rows, and the score that Tromp's and Steininger's tables give.
EMPTY_BOARDS = [(7, 5, 0), (5, 8, 0), (6, 7, 1), (9, 4, -1), (8, 5, 1), (10, 4, -1), (9, 5, 3)]
# The programs take turns in this many slices, so that a slow spell of the machine hits all.
SLICES = 5
AVX2 = {**os.environ, "INAROW_CPU": "avx2"}


def our_seconds(lines: list[str], *flags: str, threads: int = 1, program: str = INAROW, cpu: str = "avx2") -> float:
    """`bench` fails on any wrong score. The notation is named, so that finding it out is not timed."""
    command = [program, "bench", "--no-book", "--notation=digits", "--threads", str(threads), *flags, "-"]
    text, environment = "\n".join(lines) + "\n", {**os.environ, "INAROW_CPU": cpu}
    output = subprocess.run(command, input=text, text=True, stdout=PIPE, env=environment, check=True).stdout
    each = re.search(r"([\d.]+) us each", output)
    assert each and output.endswith(f"{cpu})\n"), output
    return float(each[1]) * len(lines) / 1e6


def slices(lines: list[str]) -> list[list[str]]:
    size = len(lines) // SLICES
    return [lines[start : start + size] for start in range(0, len(lines), size)]


def compare(name: str, parts: list[list[str]], ours: Timer, theirs: Timer, peer: str, target: float = 0) -> None:
    own, other = map(sum, zip(*((ours(part), theirs(part)) for part in parts), strict=True))
    count = sum(map(len, parts))
    figure = f"{own / count * 1e6:,.1f} us, {peer} {other / count * 1e6:,.1f}: {other / own:.2f}x"
    report(f"{name}, {count} positions", figure, f"{target}x" if target else "", other / own >= target)


def bitbully_timer() -> Timer:
    peer = bitbully.BitBully(opening_book=None)

    def timer(lines: list[str]) -> float:
        boards = [bitbully.Board([int(digit) - 1 for digit in line.split()[0]]) for line in lines]
        return seconds(lambda: [peer.mtdf(board) for board in boards])

    return timer


def label_seconds(lines: list[str], flags: list[str], program: str = INAROW) -> float:
    command = [program, "solve", "--analyze", "--csv", "--threads", "1", *flags]
    text = "\n".join(lines)
    return seconds(lambda: subprocess.run(command, input=text, text=True, stdout=PIPE, env=AVX2, check=True))


def labels(count: int, baselines: list[str]) -> None:
    """BitBully's scores are exact, as it has no weak mode, so ours are timed both ways."""
    peer = bitbully.BitBully(opening_book="12-ply-dist")
    printed = subprocess.check_output([INAROW, "positions", "connect4", "--count", str(count)], text=True)
    parts = slices(printed.splitlines()[1:])

    def theirs(lines: list[str]) -> float:
        boards = [bitbully.Board([int(digit) - 1 for digit in line.strip("-")]) for line in lines]
        return seconds(lambda: [peer.score_all_moves(board) for board in boards])

    for name, flags, target in [("weak labels", ["--weak"], 50), ("exact labels", [], 14)]:
        ours = partial(label_seconds, flags=flags)
        peer.reset_transposition_table()
        compare(name, parts, ours, theirs, "BitBully", target)
        for program in baselines:
            compare(name, parts, ours, partial(label_seconds, flags=flags, program=program), "baseline")


def large_boards(folder: Path) -> None:
    for columns, rows in LARGE_SETS:
        lines = (folder / f"{columns}x{rows}.txt").read_text().splitlines()
        times = [our_seconds([line], f"--columns={columns}", f"--rows={rows}") for line in lines]
        mean, worst = sum(times) / len(times), max(times)
        report(
            f"{columns}x{rows}", f"mean {mean:.3f} s, worst {worst:.2f} s", "0.2 s and 5 s", mean < 0.2 and worst < 5
        )
    for columns, rows, score in EMPTY_BOARDS:
        elapsed = our_seconds([f"- {score}"], f"--columns={columns}", f"--rows={rows}", "--hash=2000", threads=2)
        report(f"the empty {columns}x{rows}, two threads", f"{elapsed:.1f} s")


def with_the_book(count: int) -> None:
    chance = random.Random(1)
    times: list[float] = []
    while len(times) < count:
        moves = " ".join(str(chance.randrange(7)) for _ in range(chance.randint(0, 14)))
        script = f"new connect4\nposition {moves}\nbest perfect\n"
        started = time.perf_counter()
        run = subprocess.run(
            [INAROW, "--format", "json", "--strict"],
            input=script,
            text=True,
            capture_output=True,
            env=AVX2,
            check=False,
        )
        # Status 1 is a random game that ended or overfilled a column.
        if run.returncode != 1:
            times.append(time.perf_counter() - started)
            assert json.loads(run.stdout.splitlines()[-1])["proven"], script
    times.sort()
    usual, worst = times[count * 99 // 100], times[-1]
    figure = f"median {times[count // 2]:.3f} s, 99% {usual:.3f} s, worst {worst:.3f} s of {count}"
    report("best move, 0 to 14 moves played", figure, "0.1 s", worst <= 0.1)


def time_limits() -> None:
    overruns = []
    for game in ("connect4 columns=8 rows=7", "connect4 columns=9 rows=9", "tictactoe columns=32 rows=32 connect=5"):
        for command in ("solve", "analyze", "best perfect", "autoplay perfect"):
            with subprocess.Popen([INAROW, "--format", "json"], stdin=PIPE, stdout=PIPE, text=True) as engine:
                assert engine.stdin and engine.stdout
                # The first search allocates the table, which the limit does not cover.
                for line in (f"new {game}", "solve ms=100", f"{command} ms=300"):
                    started = time.perf_counter()
                    print(line, file=engine.stdin, flush=True)
                    engine.stdout.readline()
                overruns.append(1000 * (time.perf_counter() - started) - 300)
    report("ms=300, the worst overrun", f"{max(overruns):.1f} ms", "20 ms", max(overruns) <= 20)


def memory(lines: list[str]) -> None:
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        peak = run_measured([INAROW, "solve", "--no-book", file.name])[1]
    report("memory with a 64 MB table", f"{peak:.0f} MB", "84 MB", peak <= 84)


def against_baseline(sets: dict[str, list[str]], program: str) -> None:
    baseline = partial(our_seconds, program=program)
    for name, lines in sets.items():
        compare(name, slices(lines), our_seconds, baseline, "baseline")
    compare("the empty board", [["- 1"]] * 3, our_seconds, baseline, "baseline")
    ours, theirs = partial(our_seconds, cpu="portable"), partial(baseline, cpu="portable")
    compare("middle-medium, portable", slices(sets["middle-medium"]), ours, theirs, "baseline")

    def timer(program: str, *arguments: str) -> Timer:
        command = [program, *arguments]
        return lambda lines: seconds(
            lambda: subprocess.run(command, input="\n".join(lines), text=True, stdout=PIPE, env=AVX2, check=True)
        )

    in_the_book = [["4453"] * 1_000_000] * 3
    compare("lines in the book", in_the_book, timer(INAROW, "solve"), timer(program, "solve"), "baseline")
    grade = ["grade", "connect4", f"{INAROW} bot random", "--jobs", "1"]
    compare("grade of an instant bot", [[""] * 500] * 3, timer(INAROW, *grade), timer(program, *grade), "baseline")


def main() -> None:
    folder = Path(sys.argv[1])
    sets = {name: (folder / f"{name}.txt").read_text().splitlines()[:count] for name, count, _ in SETS}
    for program in sys.argv[2:]:
        against_baseline(sets, program)
    report("begin-hard, the first 50", f"{our_seconds(sets['begin-hard']) / 50:.2f} s each")
    report("the empty board", f"{our_seconds(['- 1']):.1f} s")
    compare("portable", slices(sets["middle-medium"]), partial(our_seconds, cpu="portable"), our_seconds, "AVX2")
    two = partial(our_seconds, threads=2)
    compare("two threads, singly", [[line] for line in sets["begin-hard"]], two, our_seconds, "one", 1.6)
    compare("two threads, a batch", slices(sets["begin-medium"]), two, our_seconds, "one", 1.9)
    compare("weak", slices(sets["begin-medium"]), lambda part: our_seconds(part, "--weak"), our_seconds, "exact", 4)
    for name, _, count in SETS:
        compare(name, slices(sets[name][:count]), our_seconds, bitbully_timer(), "BitBully")
    labels(2000, sys.argv[2:])
    with_the_book(2000)
    memory(sets["begin-hard"][:10])
    time_limits()
    large_boards(folder)


if __name__ == "__main__":
    main()
