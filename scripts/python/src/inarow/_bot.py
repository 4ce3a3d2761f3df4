"""The bots' protocol, for a function."""

import contextlib
import operator
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np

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


def serve(policy: Callable[[Turn], SupportsIndex]) -> None:
    """Plays as a bot of the arena until the input ends. `policy` returns a move's number.

    Each game seeds `random` and `numpy.random`, so a match can be repeated. What `policy` prints is only logged.
    """
    seed = 0
    for line in sys.stdin:
        word, *pairs = line.split() or [""]
        keys = dict(pair.partition("=")[::2] for pair in pairs)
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
                number = operator.index(policy(_turn(keys, seed)))
            print("move", int(number), flush=True)


def _turn(keys: dict[str, str], seed: int) -> Turn:
    columns, rows, connect, you, ms, bank = (
        int(keys[key]) for key in ("columns", "rows", "connect", "you", "ms", "bank")
    )
    moves, legal = ([int(number) for number in keys[key].split(",") if number] for key in ("moves", "legal"))
    board = from_words(keys["board"].encode(), rows, columns)[0]
    return Turn(keys["game"], columns, rows, connect, you, board, moves, legal, ms, bank, seed)
