"""The referee's speed and memory, beside OpenSpiel and `cat`."""

import random
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import pyspiel
from common import INAROW, report, round_trips_per_second, run_measured, seconds

GAMES = 100_000
ROUNDS = 5


def random_games() -> list[list[int]]:
    connect_four = pyspiel.load_game("connect_four")
    chance = random.Random(1)
    games = []
    for _ in range(GAMES):
        state = connect_four.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        games.append(state.history())
    return games


def commands(games: list[list[int]]) -> list[bytes]:
    return [line for game in games for line in [b"new connect4\n", *(b"move %d\n" % move for move in game)]]


def replay_in_open_spiel(games: list[list[int]]) -> None:
    connect_four = pyspiel.load_game("connect_four")
    for game in games:
        state = connect_four.new_initial_state()
        for move in game:
            state.apply_action(move)
            str(state)


def piped_script(games: list[list[int]], script: Path, name: str, destination: str, target: float = 0) -> None:
    # --strict fails the run if the two engines disagree on a move.
    pipeline = ["bash", "-o", "pipefail", "-c", f'cat "$1" | "$0" --strict {destination}', INAROW, str(script)]
    moves = sum(map(len, games))
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(moves / seconds(lambda: subprocess.run(pipeline, check=True)))
        theirs.append(moves / seconds(lambda: replay_in_open_spiel(games)))
    ratio = median(ours) / median(theirs)
    figure = f"{median(ours) / 1e6:.2f} M moves/s, OpenSpiel {median(theirs) / 1e6:.2f}: {ratio:.1f}x"
    report(name, figure, f"{target}x" if target else "", ratio >= target)


def pipe_alone(script: Path) -> None:
    """The pipe itself limits the speed, so the peer is a program that only copies the same bytes into it."""
    with tempfile.NamedTemporaryFile() as boards:
        subprocess.run([INAROW, "run", script], stdout=boards, check=True)

        def into_a_pipe(*command: str | Path) -> float:
            return seconds(lambda: subprocess.run(["sh", "-c", '"$@" | cat >/dev/null', "sh", *command], check=True))

        pairs = [(into_a_pipe(INAROW, "run", script), into_a_pipe("cat", boards.name)) for _ in range(ROUNDS)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    report("those boards into a pipe", f"{ours:.2f} s, cat of the same bytes {theirs:.2f} s", "1x", ours <= theirs)


def one_at_a_time(requests: list[bytes]) -> None:
    ours, theirs = [], []
    for _ in range(3 * ROUNDS):
        ours.append(round_trips_per_second([INAROW, "--format", "framed"], requests, b"ok\n"))
        theirs.append(round_trips_per_second(["cat"], requests, b"\n"))
    ratio = median(ours) / median(theirs)
    report(
        "one command at a time", f"{median(ours):,.0f}/s, cat {median(theirs):,.0f}: {ratio:.0%}", "85%", ratio >= 0.85
    )


def peak_megabytes(producer: str) -> float:
    with subprocess.Popen(["sh", "-c", producer], stdout=subprocess.PIPE) as source:
        assert source.stdout
        return run_measured([INAROW], source.stdout.fileno())[1]


def memory(script: Path) -> None:
    for name, producer in {
        "memory, 1,000 commands": f"head -n 1000 {script}",
        "memory, 10 million commands": f"while cat {script}; do :; done | head -n 10000000",
        "memory, a 300 MB line": "head -c 300000000 /dev/zero | tr '\\0' x",
    }.items():
        peak = peak_megabytes(producer)
        report(name, f"{peak:.1f} MB", "10 MB", peak < 10)


def start_up() -> None:
    def milliseconds(program: str) -> float:
        return 1000 * seconds(lambda: subprocess.run([program], input=b"version\n", capture_output=True, check=True))

    pairs = [(milliseconds(INAROW), milliseconds("/bin/cat")) for _ in range(500)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    report("start-up", f"{ours:.2f} ms, cat {theirs:.2f}", "within 2 ms", ours - theirs <= 2)


def main() -> None:
    games = random_games()
    lines = commands(games)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "games.moves")
        script.write_bytes(b"".join(lines))
        piped_script(games, script, "piped script, boards to /dev/null", ">/dev/null", 5)
        piped_script(games, script, "piped script, boards into a pipe", "| cat >/dev/null")
        pipe_alone(script)
        one_at_a_time(lines[:30_000])
        memory(script)
    start_up()


if __name__ == "__main__":
    main()
