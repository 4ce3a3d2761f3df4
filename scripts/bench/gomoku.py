"""Proofs without gravity, and `hard` at gomoku. Usage: gomoku.py FOLDER FIGRID [BASELINE]"""

import subprocess
import sys
import tempfile
from pathlib import Path

from common import INAROW, ROOT, report, seconds, summary


def proof(script: str, binary: str = INAROW) -> tuple[float, str]:
    """The seconds that a fresh process takes, and its last reply."""
    replies: list[str] = []
    elapsed = seconds(lambda: replies.append(subprocess.check_output([binary], input=script, text=True)))
    return elapsed, replies[0].splitlines()[-1]


def empty_boards(baselines: list[str]) -> None:
    for board, target in [("5,5,4", 1), ("6,6,5", 1), ("7,4,4", 1), ("7,6,5", 1), ("7,7,5", 60), ("8,4,4", 0)]:
        new = "new tictactoe columns={} rows={} connect={}\n".format(*board.split(","))
        elapsed, outcome = proof(f"{new}solve ms=600000\n")
        figure = f"{outcome} in {elapsed:.2f} s"
        for baseline in baselines:
            theirs, their_outcome = proof(f"{new}solve ms=5000\n", baseline)
            figure += "; the baseline: " + (
                "no proof in 5 s" if their_outcome.startswith("Error") else f"{theirs:.2f} s"
            )
        report(f"the empty {board}", figure, f"{target} s" if target else "", outcome == "draw" and elapsed < target)


def forced_wins(positions: Path) -> None:
    proofs = [proof(f"new gomoku\nposition {line}\nsolve weak\n") for line in positions.read_text().splitlines()]
    wins, slowest = sum(outcome == "win" for _, outcome in proofs), max(elapsed for elapsed, _ in proofs)
    figure = f"{wins} of {len(proofs)}, the slowest in {slowest:.3f} s"
    report("forced wins", figure, "1 s", wins == len(proofs) and slowest < 1)


def grading() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = f"{folder}/starter"
        subprocess.run(["cc", "-O2", ROOT / "scripts/bots/starter.c", "-o", bot], check=True)
        elapsed = seconds(lambda: summary("grade", "gomoku", bot, "--positions", "200"))
    report("grade gomoku, 200 positions", f"{elapsed:.1f} s", "20 s", elapsed < 20)


def hard_against(name: str, opponent: str, games: int) -> None:
    match = ["match", "gomoku", "hard", f"peer={opponent}", "--openings", "central:4", "--bank-ms", "20000"]
    ours, theirs = summary(*match, "--games", str(games))["bots"]
    figure = f"{ours['score']:.1%} of {games}; {ours['mean_ms']:.0f} ms a move against {theirs['mean_ms']:.0f}"
    report(f"hard against {name}", f"{figure}; its forfeits: {theirs['forfeits']}")


def main() -> None:
    folder, figrid, *baselines = sys.argv[1:]
    empty_boards(baselines)
    forced_wins(Path(folder, "gomoku-forced-wins.txt"))
    grading()
    for baseline in baselines:
        hard_against("the baseline's", f"'{baseline}' bot hard", 200)
    hard_against("figrid 1.2.0", f"gomocup:{figrid}", 30)


if __name__ == "__main__":
    main()
