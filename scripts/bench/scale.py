"""Time and memory at a usual size and at ten times that."""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import INAROW, report, run_measured

GAME = "new connect4\n" + "move 0\nmove 1\n" * 3 + "move 0\nshow\nstatus  #? BOT 1 WON\n"


def one_script(lines: int, folder: Path) -> list[str]:
    (folder / "long.moves").write_text(GAME * (lines // GAME.count("\n")))
    subprocess.run([INAROW, "test", "--update", folder], stdout=subprocess.DEVNULL, check=True)
    return ["test", str(folder)]


def many_scripts(count: int, folder: Path) -> list[str]:
    for number in range(count):
        (folder / f"{number}.moves").write_text(GAME)
    subprocess.run([INAROW, "test", "--update", folder], stdout=subprocess.DEVNULL, check=True)
    return ["test", str(folder)]


def positions(count: int, folder: Path) -> list[str]:
    (folder / "positions").write_text("4453\n" * count)
    return ["solve", str(folder / "positions")]


def record(games: int, folder: Path) -> list[str]:
    match = ["match", "tictactoe", "random", "easy", "--games", str(games), "--out", str(folder / "record")]
    subprocess.run([INAROW, *match], stdout=subprocess.DEVNULL, check=True)
    return ["review", str(folder / "record")]


def compare(name: str, prepare: Callable[[int, Path], list[str]], size: int) -> None:
    figures = []
    for count in (size // 10, size):
        with tempfile.TemporaryDirectory() as folder:
            command = [INAROW, *prepare(count, Path(folder))]
            figures.append(min(run_measured(command) for _ in range(3)))
    (small, few), (large, many) = figures
    figure = f"{large:.2f} s, {many:.0f} MB; a tenth of it {small:.3f} s, {few:.0f} MB"
    report(f"{size:,} {name}", figure, "at most 13 times the time", large <= 13 * small)


if __name__ == "__main__":
    compare("lines, golden test", one_script, 1_000_000)
    compare("golden tests", many_scripts, 10_000)
    compare("positions to solve", positions, 1_000_000)
    compare("games to review", record, 1_000_000)
