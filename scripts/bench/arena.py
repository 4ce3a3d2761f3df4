"""The arena's speed and memory beside `cat`, a class, and judging."""

import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from common import INAROW, ROOT, report, round_trips_per_second, run_measured, seconds, summary


def instant_bots(bot: str, folder: Path) -> None:
    def moves_per_second(record: Path) -> float:
        match = ["match", "connect4", bot, bot, "--games", "3000", "--jobs", "1", "--out", str(record)]
        elapsed = seconds(lambda: summary(*match))
        return sum(len(json.loads(line)["moves"]) for line in record.read_text().splitlines()[1:]) / elapsed

    turn = b"x" * 150 + b"\n"
    pairs = [
        (moves_per_second(folder / f"speed-{run}"), round_trips_per_second(["cat"], [turn] * 30_000, b"\n"))
        for run in range(7)
    ]
    ours, theirs = (median(figures) for figures in zip(*pairs, strict=True))
    figure = f"{ours:,.0f} moves/s, cat {theirs:,.0f}: {ours / theirs:.0%}"
    report("two instant bots, one job", figure, "50%", ours / theirs >= 0.5)

    crowded = summary("match", "connect4", bot, bot, "--games", "10000", "--move-ms", "100", "--jobs", "8")
    forfeits = sum(entry["forfeits"] for entry in crowded["bots"])
    report("10,000 games, 100 ms, 8 jobs", f"{forfeits} forfeits", "none", forfeits == 0)


def many_games(folder: Path) -> None:
    for games in (100_000, 1_000_000):
        record = str(folder / f"random-{games}")
        for name, arguments in {
            "match": ["match", "connect4", "random", "random", "--games", str(games), "--out", record],
            "report": ["report", record],
        }.items():
            elapsed, peak = run_measured([INAROW, *arguments])
            report(f"{name}, {games:,} games", f"{elapsed:.1f} s, {peak:.0f} MB", "100 MB", peak < 100)


def class_of_thirty(folder: Path) -> None:
    """A process plays one game at a time, so each job needs its own of each bot. Two bots show the time without starts."""
    bots, starts = [folder / f"student-{number}" for number in range(30)], folder / "starts"
    for bot in bots:
        bot.mkdir()
        counting = f"open({str(starts)!r}, 'a').write('.')\n"
        (bot / "bot.py").write_text(counting + (ROOT / "scripts/bots/starter.py").read_text())

    def match(count: int, games: int, flags: list[str]) -> float:
        starts.write_text("")
        return seconds(
            lambda: summary("match", "connect4", *map(str, bots[:count]), f"--games={games}", "--jobs=2", *flags)
        )

    for flags in ([], ["--fair", "--memory-mb", "500"]):
        pairs = [(match(2, 4350, flags), match(30, 10, flags)) for _ in range(3)]
        playing, whole = (median(figures) for figures in zip(*pairs, strict=True))
        count = len(starts.read_text())
        figure = f"{whole:.1f} s with {count} starts, two bots {playing:.1f} s"
        report(f"thirty Python bots {' '.join(flags[:1])}", figure, "60 starts", count <= 60)


def judging(bot: str, folder: Path) -> None:
    elapsed = seconds(lambda: summary("grade", "connect4", bot))
    report("grade, 500 positions", f"{elapsed:.2f} s", "10 s", elapsed < 10)
    elapsed = seconds(lambda: summary("grade", "connect4", bot, "--seed", "1", "--threads", "1"))
    report("the same with another seed, on one thread", f"{elapsed:.1f} s")
    for level in ("random", "hard"):
        record = str(folder / f"review-{level}")
        summary("match", "connect4", level, level, "--openings", "random:2", "--out", record)
        elapsed = run_measured([INAROW, "review", record])[0]
        report(f"review, 100 games of {level}", f"{elapsed:.1f} s", "30 s", elapsed < 30)

    page = folder / "page.html"
    made = run_measured([INAROW, "report", str(folder / "random-100000"), "--html", str(page)])[0]
    megabytes = page.stat().st_size / 1e6
    report("page for 100,000 games", f"{megabytes:.2f} MB, made in {made:.1f} s", "5 MB", megabytes < 5)
    opened = subprocess.run(["node", ROOT / "scripts/bench/open-page.cjs", page], stdout=subprocess.PIPE, check=True)
    report("opening it in Chromium", f"{float(opened.stdout):.2f} s", "2 s", float(opened.stdout) < 2)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, bot = Path(name), f"{name}/starter"
        subprocess.run(["cc", "-O2", ROOT / "scripts/bots/starter.c", "-o", bot], check=True)
        instant_bots(bot, folder)
        many_games(folder)
        judging(bot, folder)
        class_of_thirty(folder)


if __name__ == "__main__":
    main()
