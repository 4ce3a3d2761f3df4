"""The bots' protocol, for a function."""

import contextlib
import random
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np

from ._arguments import require_function, whole
from ._arrays import Boards, from_words


@dataclass(frozen=True)
class Turn:
    """A request for a move. `board` is (rows, columns) of 0, 1 and 2, the top row first, and `you` is 1 or 2."""

    game: str
    columns: int
    rows: int
    connect: int
    you: int
    board: Boards
    moves: list[int]
    legal: list[int]
    ms: int
    bank: int
    seed: int


Answer = SupportsIndex | tuple[SupportsIndex, Mapping[str, object]]


def serve(policy: Callable[[Turn], Answer]) -> None:
    """Plays as a bot of the arena until the input ends. `policy` returns a move's number, or that and its `info` keys.

    Each game seeds `random` and `numpy.random`, so a match can be repeated. What `policy` prints is only logged.
    """
    require_function(policy)
    seed = 0
    for line in sys.stdin:
        word, keys = split(line)
        if word == "hello":
            # NumPy loads this on first use, which would count against the first move.
            np.random.seed(seed)
            print("ready", flush=True)
        elif word == "start":
            seed = int(keys["seed"])
            random.seed(seed)
            np.random.seed(seed)
        elif word == "turn":
            with contextlib.redirect_stdout(sys.stderr):
                answer = policy(turn_of(keys, seed))
            number, info = answer if isinstance(answer, tuple) else (answer, {})
            if info:
                print("info", *(f"{key}={_unspaced(value)}" for key, value in info.items()))
            print("move", whole("move", number), flush=True)


def _unspaced(value: object) -> str:
    items = np.ravel(value) if isinstance(value, list | tuple | np.ndarray) else [value]
    return ",".join("_".join(format(item).split()) for item in items)


def split(line: str) -> tuple[str, dict[str, str]]:
    word, *pairs = line.split() or [""]
    return word, dict(pair.partition("=")[::2] for pair in pairs)


def turn_of(keys: dict[str, str], seed: int) -> Turn:
    columns, rows, connect, you, ms, bank = (
        int(keys[key]) for key in ("columns", "rows", "connect", "you", "ms", "bank")
    )
    moves, legal = ([int(number) for number in keys[key].split(",") if number] for key in ("moves", "legal"))
    board = from_words(keys["board"].encode(), rows, columns)[0]
    return Turn(keys["game"], columns, rows, connect, you, board, moves, legal, ms, bank, seed)
