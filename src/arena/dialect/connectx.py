"""Speaks the bots' protocol for a Kaggle ConnectX agent, whose file is the first argument.

It treats the agent as kaggle-environments 1.33 does. The arena runs it with `python3 -c`.
"""

from __future__ import annotations

import sys

# `-c` puts the working directory first, where an agent's own random.py would hide the real one.
sys.path[:] = [entry for entry in sys.path if entry]

import operator
import os
import random
import traceback
from collections.abc import Callable
from types import CodeType
from typing import Any


class Fields(dict):  # type: ignore[type-arg]
    """Its keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def seconds(milliseconds: str) -> float:
    whole, rest = divmod(int(milliseconds), 1000)
    return int(milliseconds) / 1000 if rest else whole


def load(code: CodeType, path: str) -> Callable[..., object]:
    names: dict[str, Any] = {}
    sys.path.append(os.path.dirname(path))
    exec(code, names)  # noqa: S102
    sys.path.pop()
    callables: list[Callable[..., object]] = [value for value in names.values() if callable(value)]
    if not callables:
        raise LookupError(f"{path} defines no function to be the agent")
    return callables[-1]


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
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)

    agent, configuration = None, Fields()
    for line in arena_in:
        word, *pairs = line.split() or [""]
        keys = dict(pair.partition("=")[::2] for pair in pairs)
        if word == "hello":
            print("ready", file=arena_out, flush=True)
        elif word == "start":
            agent = None
            random.seed(int(keys["seed"]))
        elif word == "turn":
            if agent is None:
                agent, configuration = load(code, path), configuration_for(keys, path)
            count = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
            answer = answer_for(agent(*[observation_for(keys), Fields(configuration)][:count]))
            sys.stderr.flush()
            print(answer, file=arena_out, flush=True)


try:
    serve(sys.argv.pop())
except BaseException as error:  # noqa: BLE001
    # The adapter's own frames would only hide the agent's.
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    sys.stderr.flush()
    # A plain exit would wait for any thread that the agent has started.
    os._exit(1)
