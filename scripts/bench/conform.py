"""`conform` on a right referee in Python, beside that referee alone on the same scripts, and on a console game."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import INAROW, ROOT, report, seconds, summary

ROUNDS = 5


def protocol_referee() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The skeleton, with the rules that the manual fills in.
        page = (ROOT / "docs/referees.md").read_text()
        rules = (
            page.split("file=first-try.py\n")[1].split("```")[0].replace('if " " not in board[0]: return "DRAW"', "")
        )
        rules = rules.replace('return "IN_PROGRESS"', 'return "IN_PROGRESS" if " " in board[0] else "DRAW"')
        (folder / "rules.py").write_text((ROOT / "scripts/referee/rules.py").read_text() + rules)
        (folder / "referee.py").write_text((ROOT / "scripts/referee/referee.py").read_text())
        referee = [sys.executable, str(folder / "referee.py")]
        subprocess.run([INAROW, "conform", "connect4", "--save", folder / "suite"], capture_output=True, check=True)
        scripts = b"".join(path.read_bytes() for path in (folder / "suite").rglob("*.moves"))

        def conform() -> int:
            return int(summary("conform", "connect4", " ".join(referee))["programs"][0]["runs"])

        def alone() -> None:
            subprocess.run(referee, input=scripts, stdout=subprocess.DEVNULL, check=True)

        ours, theirs = map(median, zip(*((seconds(conform), seconds(alone)) for _ in range(ROUNDS)), strict=True))
        figure = f"{ours:.2f} s in {conform()} starts; the referee alone, started once, {theirs:.2f} s"
        report("conform, a referee in Python", figure, "5 s", ours < 5)


def console_game() -> None:
    game = [sys.executable, str(ROOT / "scripts/games/tictactoe.py")]
    call = [INAROW, "conform", "tictactoe", " ".join(game), "--console", "{row1} {column1}", "--json"]

    def conform() -> int:
        return int(json.loads(subprocess.run(call, capture_output=True, check=False).stdout)["programs"][0]["runs"])

    runs = conform()

    def alone() -> None:
        for _ in range(runs):
            subprocess.run(game, input=b"1 1\n2 1\n1 2\n2 2\n1 3\n", stdout=subprocess.DEVNULL, check=True)

    ours, theirs = map(median, zip(*((seconds(conform), seconds(alone)) for _ in range(ROUNDS)), strict=True))
    figure = f"{ours:.2f} s in {runs} starts; as many games alone, one after the other, {theirs:.2f} s"
    report("conform, a console game in Python", figure, "15 s", ours < 15)


if __name__ == "__main__":
    protocol_referee()
    console_game()
