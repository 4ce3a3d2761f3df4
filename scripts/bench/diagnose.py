"""`diagnose` on an instant Connect Four bot, beside `grade` of the same bot, and on a slow one."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import INAROW, ROOT, report, seconds, summary

ROUNDS = 7
SLOW_BOT = """import runpy, sys, time
search = runpy.run_path(sys.argv.pop(1))
choose = search["choose"]
def slowly(keys):
    due = time.monotonic() + 0.2
    move = choose(keys)
    time.sleep(max(0, due - time.monotonic()))
    return move
search["main"].__globals__["choose"] = slowly
search["main"]()
"""


def main() -> None:
    bot = f"{sys.executable} {ROOT / 'scripts/bots/starter.py'}"
    jobs = [lambda: summary("diagnose", "connect4", bot), lambda: summary("grade", "connect4", bot, "--jobs=1")]
    ours, graded = map(median, zip(*([seconds(job) for job in jobs] for _ in range(ROUNDS)), strict=True))
    report("diagnose, starter.py", f"{ours:.2f} s, {ours / graded:.1f} times its grade", "2 s", ours < 2)
    with tempfile.TemporaryDirectory() as folder:
        slow, output = Path(folder, "slow.py"), Path(folder, "output")
        slow.write_text(SLOW_BOT)
        command = [INAROW, "diagnose", "connect4", f"{sys.executable} {slow} {ROOT / 'scripts/bots/search.py'} 4"]
        with output.open("w") as file:
            time = seconds(lambda: subprocess.run([*command, "--json"], stdout=file, check=True))
        asked = json.loads(output.read_text())["asked"]
        report("diagnose, 0.2 s a move", f"{time:.0f} s for {asked} positions", "about 120 s", time < 135)


if __name__ == "__main__":
    main()
