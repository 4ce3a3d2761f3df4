"""What the benchmarks share: the binary, timing, and a table of figures against targets."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
INAROW = os.environ.get("INAROW", str(ROOT / "target/release/inarow"))


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def summary(*arguments: str) -> Any:
    return json.loads(subprocess.run([INAROW, *arguments, "--json"], stdout=subprocess.PIPE, check=True).stdout)


def run_measured(command: Sequence[str], stdin: int | None = None) -> tuple[float, float]:
    """Seconds and peak resident megabytes of a command that must succeed."""
    # A child of this process would inherit its peak, so the small GNU time does the forking.
    timed = ["/usr/bin/time", "--format=%M", *command]
    started = time.perf_counter()
    done = subprocess.run(timed, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - started, int(done.stderr.split()[-1]) / 1024


def round_trips_per_second(command: Sequence[str], requests: Sequence[bytes], reply_end: bytes) -> float:
    """Sends each request only after the whole reply to the one before."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        to_child, from_child = process.stdin.fileno(), process.stdout.fileno()
        started = time.perf_counter()
        for request in requests:
            os.write(to_child, request)
            reply = os.read(from_child, 4096)
            while not reply.endswith(reply_end):
                more = os.read(from_child, 4096)
                assert more, f"{command[0]} ended in the middle of a reply"
                reply += more
        return len(requests) / (time.perf_counter() - started)


def report(name: str, figure: str, target: str = "", is_met: bool = True) -> None:
    verdict = f"[{target}: {'met' if is_met else 'MISSED'}]" if target else ""
    print(f"{name:<42}{figure}  {verdict}".rstrip(), flush=True)
