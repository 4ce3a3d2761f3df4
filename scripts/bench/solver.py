"""The solver beside BitBully, on one thread and two, and with the book from a fresh process.

Usage: solver.py FOLDER, where FOLDER holds Pascal Pons's six test sets as end-easy.txt and so on.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import PIPE

import bitbully
from common import INAROW, report, run_measured, seconds

# Each set, how many of its positions are timed, and the least ratio to BitBully that is aimed at.
SETS = [
    ("end-easy", 1000, 1.25),
    ("middle-easy", 1000, 3.25),
    ("middle-medium", 1000, 4),
    ("begin-easy", 1000, 17.7),
    ("begin-medium", 1000, 4),
    ("begin-hard", 50, 8),
]
# The two take turns in this many slices, so that a slow spell of the machine hits both.
SLICES = 5


def our_seconds(lines: list[str], threads: int) -> float:
    """`bench` fails on any wrong score."""
    command = [INAROW, "bench", "--no-book", "--threads", str(threads), "-"]
    output = subprocess.run(command, input="\n".join(lines) + "\n", text=True, stdout=PIPE, check=True).stdout
    each = re.search(r"([\d.]+) us each", output)
    assert each, output
    return float(each[1]) * len(lines) / 1e6


def peer_seconds(peer: bitbully.BitBully, lines: list[str]) -> float:
    boards = [bitbully.Board([int(digit) - 1 for digit in line.split()[0]]) for line in lines]
    return seconds(lambda: [peer.mtdf(board) for board in boards])


def one_thread(name: str, lines: list[str], target: float) -> None:
    peer, size = bitbully.BitBully(opening_book=None), len(lines) // SLICES
    ours = theirs = 0.0
    for start in range(0, len(lines), size):
        ours += our_seconds(lines[start : start + size], 1)
        theirs += peer_seconds(peer, lines[start : start + size])
    figure = f"{ours / len(lines) * 1e6:,.1f} us, BitBully {theirs / len(lines) * 1e6:,.1f}: {theirs / ours:.1f}x"
    report(f"{name}, {len(lines)} positions", figure, f"{target}x", theirs / ours >= target)


def two_threads(name: str, batches: list[list[str]], target: float) -> None:
    one, two = map(sum, zip(*([our_seconds(batch, threads) for threads in (1, 2)] for batch in batches), strict=True))
    report(f"two threads, {name}", f"{one:.1f} s to {two:.1f} s: {one / two:.2f}x", f"{target}x", one / two >= target)


def with_the_book(count: int) -> None:
    chance = random.Random(1)
    times: list[float] = []
    while len(times) < count:
        moves = " ".join(str(chance.randrange(7)) for _ in range(chance.randint(0, 14)))
        script = f"new connect4\nposition {moves}\nbest perfect\n"
        started = time.perf_counter()
        run = subprocess.run(
            [INAROW, "--format", "json", "--strict"], input=script, text=True, capture_output=True, check=False
        )
        # Status 1 is a random game that ended or overfilled a column.
        if run.returncode != 1:
            times.append(time.perf_counter() - started)
            assert json.loads(run.stdout.splitlines()[-1])["proven"], script
    times.sort()
    usual, worst = times[count * 99 // 100], times[-1]
    figure = f"median {times[count // 2]:.3f} s, 99% {usual:.2f} s, worst {worst:.2f} s of {count}"
    report("best move, 0 to 14 moves played", figure, "1 s and 5 s", usual <= 1 and worst <= 5)


def narrower_instructions(lines: list[str]) -> None:
    figures = []
    for name in ("avx512", "avx2", "portable"):
        environment = {**os.environ, "INAROW_CPU": name}
        command = [INAROW, "bench", "--no-book", "--threads", "1", "-"]
        run = subprocess.run(
            command, input="\n".join(lines), text=True, capture_output=True, env=environment, check=True
        )
        # The name printed is the one used, which differs if the processor lacks the one asked for.
        figures += [f"{used} {each} us" for each, used in re.findall(r"([\d.]+) us each.*, (\w+)\)", run.stdout)]
    report("middle-medium, by instructions", ", ".join(figures))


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


def main() -> None:
    sets = {name: Path(sys.argv[1], f"{name}.txt").read_text().splitlines()[:count] for name, count, _ in SETS}
    for name, _, target in SETS:
        one_thread(name, sets[name], target)
    two_threads("single positions", [[line] for line in sets["begin-hard"]], 1.5)
    two_threads("a batch", [sets["begin-medium"][:500], sets["begin-medium"][500:]], 1.8)
    with_the_book(2000)
    memory(sets["begin-hard"][:10])
    narrower_instructions(sets["middle-medium"])
    time_limits()


if __name__ == "__main__":
    main()
