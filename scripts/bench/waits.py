"""The longest waits, as CPU time on one thread beside an earlier build. Usage: waits.py FOLDER BASELINE"""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from common import INAROW, ROOT, report, summary

Proofs = Callable[[str], Any]


def cpu_time(command: Sequence[str], text: str) -> tuple[float, str]:
    """With its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def compare(
    name: str, arguments: Sequence[str], target: float, rounds: int, proofs: Proofs = str, text: str = ""
) -> None:
    """The two builds take turns, and must prove the same."""
    programs = (INAROW, sys.argv[2])
    runs = [[cpu_time([program, *arguments, "--threads=1"], text) for program in programs] for _ in range(rounds)]
    assert all(proofs(ours) == proofs(theirs) for (_, ours), (_, theirs) in runs), f"{name}: the results differ"
    own, other = (median(run[place][0] for run in runs) for place in (0, 1))
    report(name, f"{own:.2f} s, the baseline {other:.2f} s: {other / own:.2f}x", f"{target}x", other / own >= target)


def verdicts(output: str) -> Any:
    return [[answer[key] for key in ("moves", "verdict", "best")] for answer in json.loads(output)["answers"]]


def proved_losses(output: str) -> Any:
    def proved(game: Any) -> Any:
        mistakes = [mistake["ply"] for mistake in game["mistakes"] if mistake["before"] != "open"]
        return game["lost_from"], mistakes, [missed["ply"] for missed in game["missed_wins"]]

    return [proved(game) for game in json.loads(output)["games"]]


def main() -> None:
    def positions(name: str, count: int) -> str:
        return "".join(f"{line.split()[0]}\n" for line in Path(sys.argv[1], name).read_text().splitlines()[:count])

    compare("solve on 9x7", ["solve", "--columns=9", "--rows=7"], 1.5, 3, text=positions("9x7.txt", 100))
    for name, count in (("middle-medium", 1000), ("begin-medium", 200), ("begin-hard", 20)):
        compare(f"{name} without the book", ["solve", "--no-book"], 1.2, 3, text=positions(f"{name}.txt", count))
    with tempfile.TemporaryDirectory() as folder:
        bot, record = f"{folder}/starter", f"{folder}/games"
        subprocess.run(["cc", "-O2", ROOT / "scripts/bots/starter.c", "-o", bot], check=True)
        compare("grade connect4 --seed 1", ["grade", "connect4", bot, "--seed=1", "--json"], 3, 5, verdicts)
        for seed, count in ((0, 200), (1, 20)):
            grade = ["grade", "gomoku", bot, f"--positions={count}", f"--seed={seed}", "--json"]
            compare(f"grade gomoku, seed {seed}, {count} positions", grade, 3, 1, verdicts)
        summary(
            "match",
            "gomoku",
            "hard",
            "medium",
            "--openings=balanced:4",
            "--games=30",
            "--move-ms=20000",
            "--out",
            record,
        )
        compare("review of 30 games of gomoku", ["review", record, "--json"], 3, 1, proved_losses)


if __name__ == "__main__":
    main()
