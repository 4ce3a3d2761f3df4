"""Proofs without gravity, and `hard` at gomoku. Usage: gomoku.py FOLDER FIGRID [BASELINE]"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from common import INAROW, ROOT, report, seconds, summary


def proof(script: str, binary: str = INAROW, *flags: str) -> tuple[float, str]:
    """The seconds that a fresh process takes, and its last reply."""
    replies: list[str] = []
    elapsed = seconds(lambda: replies.append(subprocess.check_output([binary, *flags], input=script, text=True)))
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


def long_wins(positions: Path, baselines: list[str]) -> None:
    """Each position gets a fresh process, one thread and a second. The programs take turns."""
    scripts = [f"new gomoku\nposition {line}\nsolve weak ms=1000\n" for line in positions.read_text().splitlines()]
    rows = [[proof(script, binary, "--threads=1") for binary in (INAROW, *baselines)] for script in scripts]
    wins, median = sum(row[0][1] == "win" for row in rows), statistics.median(row[0][0] for row in rows)
    report("long wins", f"{wins} of {len(rows)}, median {median:.3f} s", "85%", wins >= 0.85 * len(rows))
    for place in range(1, 1 + len(baselines)):
        proved = [row for row in rows if row[place][1] == "win"]
        ours, theirs = (sum(row[column][0] for row in proved) for column in (0, place))
        kept = sum(row[0][1] == "win" for row in proved)
        figure = f"{len(proved)} in {theirs:.1f} s; we prove {kept} in {ours:.1f} s: {theirs / ours:.1f}x"
        report("long wins that the baseline proves", figure, "all", kept == len(proved))


def balance(stones: int, games: int) -> None:
    match = ["match", "gomoku", "hard", "twin=hard", "--openings", f"balanced:{stones}", "--move-ms", "20000"]
    bots = summary(*match, "--games", str(games))["bots"]
    score = sum(bot["as_bot1"]["wins"] + bot["as_bot1"]["draws"] / 2 for bot in bots) / games
    report(f"bot 1 from balanced:{stones}", f"{score:.1%} of {games}", "35% to 65%", 0.35 <= score <= 0.65)


def grading() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = f"{folder}/starter"
        subprocess.run(["cc", "-O2", ROOT / "scripts/bots/starter.c", "-o", bot], check=True)
        elapsed = seconds(lambda: summary("grade", "gomoku", bot, "--positions", "200"))
    report("grade gomoku, 200 positions", f"{elapsed:.1f} s", "20 s", elapsed < 20)


def hard_against(name: str, opponent: str, games: int) -> None:
    match = ["match", "gomoku", "hard", f"peer={opponent}", "--openings", "balanced:4", "--bank-ms", "20000"]
    ours, theirs = summary(*match, "--games", str(games))["bots"]
    figure = f"{ours['score']:.1%} of {games}; {ours['mean_ms']:.0f} ms a move against {theirs['mean_ms']:.0f}"
    report(f"hard against {name}", f"{figure}; its forfeits: {theirs['forfeits']}")


def main() -> None:
    folder, figrid, *baselines = sys.argv[1:]
    empty_boards(baselines)
    forced_wins(Path(folder, "gomoku-forced-wins.txt"))
    long_wins(Path(folder, "gomoku-long-wins.txt"), baselines)
    grading()
    for stones in (3, 4, 6):
        balance(stones, 100)
    for baseline in baselines:
        hard_against("the baseline's", f"'{baseline}' bot hard", 200)
    hard_against("figrid 1.2.0", f"gomocup:{figrid}", 30)


if __name__ == "__main__":
    main()
