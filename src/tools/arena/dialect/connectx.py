"""Speaks the bots' protocol for a Kaggle ConnectX agent, whose file is the first argument.

For an archive, the second argument is a folder to unpack it in, which other jobs share.

It treats the agent as kaggle-environments 1.33 does. The arena starts `python3 -c`, and sends it this text.
"""

from __future__ import annotations

import sys

# `-c` puts the working directory first, where an agent's own random.py would hide the real one.
sys.path[:] = [entry for entry in sys.path if entry]

import codecs
import contextlib
import importlib.machinery
import importlib.util
import operator
import os
import random
import traceback
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any


class Fields(dict):  # type: ignore[type-arg]
    """Its keys are attributes too."""

    def __init__(self, *pairs: Any, **keys: Any) -> None:
        super().__init__(*pairs, **keys)
        self.__dict__ = self


class Seeder:
    """Seeds Python's and NumPy's generators. As an import hook, it also seeds a NumPy that is imported later."""

    seed = 0

    def start_game(self, seed: int) -> None:
        self.seed = seed
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed)

    def find_spec(self, name: str, path: Any, target: ModuleType | None = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), module.seed(self.seed))
        return spec


class AdapterError(Exception):
    """Its message is all that the agent's author needs."""


def seconds(milliseconds: str) -> float:
    whole, rest = divmod(int(milliseconds), 1000)
    return int(milliseconds) / 1000 if rest else whole


def unpack(archive: str, folder: str) -> str:
    """Returns the path of its main.py."""
    import tarfile

    shared, own = os.path.join(folder, "agent"), os.path.join(folder, str(os.getpid()))
    if not os.path.isdir(shared):
        with tarfile.open(archive) as members:
            for member in members:
                if (member.isfile() or member.isdir()) and not (os.path.isabs(member.name) or ".." in member.name):
                    members.extract(member, own, set_attrs=member.isfile())
        if not os.path.isfile(os.path.join(own, "main.py")):
            raise AdapterError(f"{archive} has no main.py at its top level, which Kaggle requires")
        with contextlib.suppress(OSError):  # Another job was first.
            os.rename(own, shared)
    return os.path.join(shared, "main.py")


def read_agent(path: str) -> tuple[bytes, str]:
    """Returns the agent's source and its file."""
    if path in ("negamax", "random") and not os.path.exists(path):
        package = importlib.util.find_spec("kaggle_environments")
        if not package or not package.origin:
            raise AdapterError(f"Kaggle's {path} needs its package: python3 -m pip install kaggle-environments")
        # Importing the whole package would take seconds.
        file = os.path.join(os.path.dirname(package.origin), "envs", "connectx", "connectx.py")
        return f"import runpy\nagent = runpy.run_path({file!r})['agents'][{path!r}]".encode(), path
    if len(sys.argv) > 1:
        path = unpack(path, sys.argv.pop())
    with open(path, "rb") as source:
        return source.read(), path


def encoding_flaw(source: bytes) -> str | None:
    if source.startswith(codecs.BOM_UTF8):
        return "starts with a byte-order mark"
    return "is not UTF-8" if source.decode(errors="replace").encode() != source else None


def load(code: CodeType, path: str) -> tuple[Callable[..., object], str]:
    """Returns the agent, and advice in case it fails."""
    names: dict[str, Any] = {}
    sys.path.append(os.path.dirname(path))
    exec(code, names)  # noqa: S102
    sys.path.pop()
    callables = [name for name, value in names.items() if callable(value)]
    if not callables:
        raise AdapterError(f"{path} defines no function to be the agent")
    last, meant = callables[-1], [name for name in callables if "agent" in name.lower()]
    if not meant or last in meant:
        return names[last], ""
    return names[last], f"As on Kaggle, `{last}` was called, being the file's last callable, and not `{meant[-1]}`."


def late_start_advice(step: int) -> str:
    if step < 2:
        return ""
    return f"This game began at step {step}, as with openings and in `grade`. " + (
        "An agent that expects to see the game from its start fails there."
    )


def configuration_for(turn: dict[str, str], path: str) -> Fields:
    return Fields(
        columns=int(turn["columns"]),
        rows=int(turn["rows"]),
        inarow=int(turn["connect"]),
        actTimeout=seconds(turn["ms"]),
        timeout=seconds(turn["ms"]),
        agentTimeout=seconds(turn["bank"]),
        runTimeout=1200,
        episodeSteps=1000,
        __raw_path__=path,
    )


def observation_for(turn: dict[str, str]) -> Fields:
    board = [".12".index(cell) for cell in turn["board"].replace("/", "")]
    step = len(board) - board.count(0)
    return Fields(board=board, mark=int(turn["you"]), step=step, remainingOverageTime=seconds(turn["bank"]))


def answer_for(action: Any) -> str:
    kind = type(action)
    if action is None:
        return "move 0"
    if isinstance(action, int) and kind is not bool:
        return f"move {int(action)}"
    if kind.__module__ == "numpy" and "int" in kind.__name__:
        warning = "it returns a NumPy integer, which plays here but which Kaggle rejects; return int(column)"
        return f"warning {warning}\nmove {operator.index(action)}"
    print(f"the agent returned {action!r:.100}, which is no integer", file=sys.stderr)
    return f"move <{kind.__name__}>"


def serve(path: str) -> None:
    # The protocol moves to descriptors of its own, so that the agent may print and read freely.
    arena_in, arena_out = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    source, path = read_agent(path)
    code = compile(source, path, "exec", dont_inherit=True)
    flaw = encoding_flaw(source)
    if flaw:
        print(f"warning its file {flaw}, which is an error on Kaggle; save it as plain UTF-8", file=arena_out)
    seeder = Seeder()
    sys.meta_path.insert(0, seeder)
    sys.path.append(os.getcwd())

    agent, configuration = None, Fields()
    for line in arena_in:
        word, *pairs = line.split() or [""]
        keys = dict(pair.partition("=")[::2] for pair in pairs)
        if word == "hello":
            print("ready", file=arena_out, flush=True)
        elif word == "start":
            agent = None
            advice.clear()
            seeder.start_game(int(keys["seed"]))
        elif word == "turn":
            observation = observation_for(keys)
            if agent is None:
                (agent, wrong_callable), configuration = load(code, path), configuration_for(keys, path)
                advice.append(wrong_callable or late_start_advice(observation["step"]))
            count = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
            answer = answer_for(agent(*[observation, Fields(configuration)][:count]))
            if "<" in answer:
                print(wrong_callable, file=sys.stderr)
            advice.clear()
            sys.stderr.flush()
            print(answer, file=arena_out, flush=True)


# What to say if the agent's first call in a game raises.
advice: list[str] = []
try:
    serve(sys.argv.pop(1))
except BaseException as error:  # noqa: BLE001
    # The adapter's own frames would only hide the agent's.
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    if isinstance(error, AdapterError):
        advice = [str(error)]
    else:
        traceback.print_exception(type(error), error, frames)
    print(*advice, file=sys.stderr, flush=True)
    # A plain exit would wait for any thread that the agent has started.
    os._exit(1)
