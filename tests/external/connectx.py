"""The same agents play here and in kaggle-environments, and the games must be the same."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from kaggle_environments import make
from kaggle_environments.errors import DeadlineExceeded

sys.dont_write_bytecode = True
AGENTS = Path(__file__).resolve().parents[1] / "fixtures/agents"
REASONS = {"INVALID": "illegal", "ERROR": "crash"}


def inarow(*arguments):
    return subprocess.run(["inarow", *arguments, "--clock", "kaggle"], capture_output=True, text=True, check=False)


def on_kaggle(paths, board):
    steps = make("connectx", configuration=board).run(paths)
    pieces = sum(cell != 0 for cell in steps[-1][0].observation.board)
    moves = [steps[ply + 1][ply % 2].action or 0 for ply in range(pieces)]
    for side, state in enumerate(steps[-1]):
        if state.status in REASONS:
            return moves, f"BOT {2 - side} WON", REASONS[state.status]
    winner = [side + 1 for side, state in enumerate(steps[-1]) if state.reward == 1]
    return (moves, f"BOT {winner[0]} WON", "line") if winner else (moves, "DRAW", "full")


def compare(names, columns=7, rows=6, connect=4):
    with tempfile.TemporaryDirectory() as folder:
        bots = [f"{name}=connectx:{AGENTS / name}.py" for name in names]
        board = [f"--columns={columns}", f"--rows={rows}", f"--connect={connect}"]
        inarow("match", "connect4", *bots, *board, "--games=2", "--jobs=1", f"--out={folder}/r").check_returncode()
        games = [json.loads(line) for line in Path(folder, "r").read_text().splitlines()[1:]]
    assert len(games) == len(names) * (len(names) - 1)
    for game in games:
        paths = [f"{AGENTS / game[side]}.py" for side in ("bot1", "bot2")]
        theirs = on_kaggle(paths, {"columns": columns, "rows": rows, "inarow": connect})
        assert (game["moves"], game["status"], game["reason"]) == theirs, (game, theirs)
    return games


games = compare(["everything", "rebound", "instance", "none", "text", "boolean", "raises"])
games += compare(["uses-vars", "plain"])
games += compare(["everything", "instance"], columns=9, rows=5, connect=5)
assert {game["reason"] for game in games} >= {"line", "illegal", "crash"}
assert all("ZeroDivisionError" in game["detail"] for game in games if game["reason"] == "crash")
print(len(games), "games are the same on Kaggle")

numpy_agent = f"{AGENTS}/numpy_integer.py"
assert on_kaggle([numpy_agent, "random"], {})[1:] == ("BOT 2 WON", "illegal")
match = inarow("match", "connect4", f"connectx:{numpy_agent}", "random", "--games=4", "--json")
assert match.stderr.count("NumPy integer") == 1 and json.loads(match.stdout)["forfeits"] == [], match
check = inarow("check", "connect4", f"connectx:{numpy_agent}")
assert check.returncode == 1 and "NumPy integer" in check.stdout, check
assert inarow("check", "connect4", f"connectx:{AGENTS}/everything.py").returncode == 0
missing = inarow("match", "connect4", "connectx:absent.py", "random")
assert missing.returncode == 2 and "No such file" in missing.stderr, missing
threaded = inarow("match", "connect4", f"connectx:{AGENTS}/raises_with_a_thread.py", "random", "--games=1", "--json")
assert json.loads(threaded.stdout)["forfeits"][0]["reason"] == "crash", threaded


def play(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        inarow("match", "connect4", *arguments, f"--out={folder}/r").check_returncode()
        games = [json.loads(line) for line in Path(folder, "r").read_text().splitlines()[1:]]
    return sorted(games, key=lambda game: game["index"])


def moves_of(*arguments):
    games = play(*arguments, "easy", "--games=6")
    assert all(game["reason"] in ("line", "full") for game in games), games
    return [game["moves"] for game in games]


os.chdir(AGENTS)
sys.path.append(str(AGENTS))
plain = moves_of("connectx:plain.py")
assert on_kaggle(["pkg/agent.py", "random"], {})[2] == "line" and moves_of("connectx:pkg/agent.py") == plain
with tempfile.TemporaryDirectory() as scratch:
    with tarfile.open(f"{scratch}/submission.tar.gz", "w:gz") as archive:
        archive.add("bundle", ".")
    assert moves_of("connectx:bundle") == moves_of(f"connectx:{scratch}/submission.tar.gz") == plain
assert moves_of("connectx:numpy-random.py", "--jobs=1") == moves_of("connectx:numpy-random.py", "--jobs=2") != plain

assert on_kaggle(["class-after-agent.py", "random"], {})[2] == "crash"
detail = play("connectx:class-after-agent.py", "easy", "--games=1")[0]["detail"]
assert "`Cache` was called, being the file's last callable, and not `agent`" in detail, detail
assert on_kaggle(["with-bom.py", "random"], {})[2] == "crash"
check = inarow("check", "connect4", "connectx:with-bom.py")
assert check.returncode == 1 and "byte-order mark" in check.stdout, check
for arguments in (("match", "easy", "--openings=random:2", "--games=2"), ("grade", "--positions=3")):
    ran = inarow(arguments[0], "connect4", "connectx:remembers.py", *arguments[1:])
    assert "expects to see the game from its start" in ran.stdout, ran
for bot in ("plain.py", "python3 plain.py"):
    assert "write connectx:" in inarow("check", "connect4", bot).stdout

games = play("connectx:negamax", "connectx:random", "--games=4")
assert {game["reason"] for game in games} == {"line"}
assert sum(game["bot" + game["status"][4]] == "negamax" for game in games) >= 3, games
# The adapter then finds only the system's Python, which lacks the package.
without = subprocess.run(
    ["env", "PATH=/usr/bin", shutil.which("inarow"), "match", "c4", "connectx:negamax", "easy"],
    capture_output=True,
    text=True,
    check=False,
)
assert without.returncode == 2 and "pip install kaggle-environments" in without.stderr, without
print("bundles, Kaggle's own agents and the advice are right")


with tempfile.TemporaryDirectory() as scratch:
    reasons = set()
    for agents, board in [
        (["negamax", "random"], {}),
        (["random", "everything.py"], {"columns": 9, "rows": 5, "inarow": 5}),
        (["random", "random"], {"columns": 5, "rows": 1}),
        (["plain.py", "raises.py"], {}),
        (["text.py", "plain.py"], {}),
        (["none.py", "none.py"], {}),
        (["plain.py", lambda: DeadlineExceeded()], {}),
    ]:
        environment = make("connectx", configuration=board)
        steps = environment.run(agents)
        Path(scratch, "episode.json").write_text(json.dumps(environment.toJSON()))
        script = subprocess.check_output(["inarow", "replay", f"{scratch}/episode.json"], text=True)
        word = subprocess.check_output(["inarow"], input=script + "board", text=True).split()[-1]
        assert [".12".index(cell) for cell in word.replace("/", "")] == steps[-1][0].observation.board
        summary = json.loads(subprocess.check_output(["inarow", "report", "--json", f"{scratch}/episode.json"]))
        failed = [state.status not in ("DONE", "INACTIVE") for state in steps[-1]]
        assert [bot["forfeits"] == 1 for bot in summary["bots"]] == failed, (agents, summary)
        assert any(failed) or [bot["wins"] == 1 for bot in summary["bots"]] == [s.reward == 1 for s in steps[-1]]
        reasons |= {forfeit["reason"] for forfeit in summary["forfeits"]}
    assert reasons == {"crash", "illegal", "timeout"}, reasons
print("Kaggle's episodes are read, forfeits included")
