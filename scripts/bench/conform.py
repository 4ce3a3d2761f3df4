"""`conform` on a right referee in Python, beside that referee alone on the same scripts."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import INAROW, ROOT, report, seconds, summary

ROUNDS = 5


def main() -> None:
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


if __name__ == "__main__":
    main()
