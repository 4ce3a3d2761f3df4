"""A batch through the Python package, beside `inarow solve` on the same positions."""

import subprocess
from functools import partial
from statistics import median

import inarow
from common import INAROW, report, seconds


def main() -> None:
    for name, count, plies in [("any", 5000, (0, 41)), ("late", 20_000, (24, 41))]:
        boards = inarow.positions(count, plies=plies, progress=False)
        span = f"--plies={plies[0]}-{plies[1]}"
        lines = subprocess.check_output([INAROW, "positions", "connect4", f"--count={count}", span])
        command = partial(subprocess.check_output, [INAROW, "solve", "--analyze", "--weak"], input=lines)
        batch = partial(inarow.analyze, boards, weak=True, progress=False)
        pairs = [(seconds(batch), seconds(command)) for _ in range(7)]
        ours, theirs = (median(figures) for figures in zip(*pairs, strict=True))
        # Turning arrays into text and back costs the same for each board, however soon that is solved.
        extra = (ours - theirs) / count * 1e6
        figure = f"{ours:.2f} s, the command {theirs:.2f} s: {ours / theirs:.2f}, or {extra:.1f} us more a board"
        report(f"a batch of {count:,}, {name} positions", figure, "1.1 or 3 us", ours / theirs <= 1.1 or extra <= 3)


if __name__ == "__main__":
    main()
