"""How soon `stop` ends a search, and how soon the board shows its scores."""

import json
import subprocess
import time
from pathlib import Path
from subprocess import PIPE

from common import INAROW, report

GAMES = [
    "connect4 columns=10 rows=10",
    "connect4 columns=12 rows=12 connect=5",
    "gomoku",
    "ttt columns=7 rows=7 connect=4",
]


def stopping() -> None:
    delays = []
    for game in GAMES:
        for command in ("solve", "analyze partial", "pv", "best perfect", "autoplay perfect"):
            with subprocess.Popen([INAROW, "--format", "json"], stdin=PIPE, stdout=PIPE, text=True) as engine:
                assert engine.stdin and engine.stdout
                print(f"new {game}\n{command} ms=1000000", file=engine.stdin, flush=True)
                engine.stdout.readline()
                time.sleep(0.5)
                started = time.perf_counter()
                print("stop", file=engine.stdin, flush=True)
                engine.stdout.readline()
                delays.append(1000 * (time.perf_counter() - started))
    report("stop, the longest wait", f"{max(delays):.1f} ms of {len(delays)}", "50 ms", max(delays) <= 50)


def clicks(count: int) -> None:
    with subprocess.Popen([INAROW, "explore", "--no-open"], stdout=PIPE, text=True) as server:
        assert server.stdout
        try:
            script = Path(__file__).with_name("explore.cjs")
            times = sorted(json.loads(subprocess.check_output(["node", script, server.stdout.readline(), str(count)])))
        finally:
            server.terminate()
    usual = times[count * 99 // 100]
    figure = f"median {times[count // 2]:.0f} ms, 99% {usual:.0f} ms, worst {times[-1]:.0f} ms of {count}"
    report("from a click to all scores", figure, "100 ms", usual <= 100)


if __name__ == "__main__":
    stopping()
    clicks(1000)
