"""Many positions at once, on all cores."""

import random
import re
import warnings

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import whole, whole_or_none, word
from ._arrays import BoardError, Boards, from_words, movers, raise_first_flaw, to_lines
from ._engine import Engine, Refused
from ._forms import Layout, One, as_boards, require_turns
from ._process import flags, run
from ._rules import Rules, rules_of

ILLEGAL = -1000


def planes(
    boards: ArrayLike,
    *,
    one: One | None = None,
    layout: Layout | None = None,
    game: str | None = None,
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
) -> Boards:
    """(N, rows, columns, 2) of 0 and 1: the pieces of the side to move, and then the other side's.

    Only flat boards need their game to be named.
    """
    is_named = any(value is not None for value in (game, columns, rows, connect))
    size = rules_of("connect4" if game is None else game, columns, rows, connect).size if is_named else None
    cells = as_boards(boards, size, one=one, layout=layout)
    require_turns(cells, "1 for the side that began and 2 for the other")
    mover = movers(cells != 0)
    return np.stack([cells == mover, cells == 3 - mover], axis=-1).astype(np.int8)


def positions(
    count: int,
    *,
    seed: int = 0,
    plies: int | tuple[int, int] | None = None,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
    progress: bool | None = None,
) -> Boards:
    """Distinct unfinished positions from plausible games: (N, rows, columns) of 0, 1 and 2, the top row first.

    `plies` is their number of moves, or the least and the most. If there are too few, it warns and returns them all.
    """
    rules = rules_of(game, columns, rows, connect)
    if whole("count", count) == 0:
        return from_words(b"", rules.rows, rules.columns)
    ends = plies if isinstance(plies, tuple | list) else [plies, plies]
    span = None if plies is None else "-".join(str(whole("plies", end)) for end in ends)
    arguments = ["positions", *rules.arguments(), *flags(count=count, seed=seed, plies=span, notation="board")]
    output, messages = run(arguments, lines=count, progress=progress)
    if messages:
        warnings.warn(messages.strip().removeprefix("inarow: warning: "), stacklevel=2)
    return from_words(re.sub(rb"#.*", b"", output), rules.rows, rules.columns)


def solve(
    boards: ArrayLike,
    *,
    weak: bool = False,
    ms: int | None = None,
    threads: int | None = None,
    hash_mb: int | None = None,
    one: One | None = None,
    layout: Layout | None = None,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.float32]:
    """(N,): each board's score for the side to move, as `inarow solve` gives it. With `weak`, it is -1, 0 or 1."""
    options = flags(weak=bool(weak), ms=ms, threads=threads, hash=hash_mb)
    rules = rules_of(game, columns, rows, connect)
    return _scores(as_boards(boards, rules.size, one=one, layout=layout), rules, options, progress)


def analyze(
    boards: ArrayLike,
    *,
    weak: bool = False,
    ms: int | None = None,
    threads: int | None = None,
    hash_mb: int | None = None,
    one: One | None = None,
    layout: Layout | None = None,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.float32]:
    """(N, moves): the score of each move for the side that plays it, and NaN for an illegal move."""
    rules = rules_of(game, columns, rows, connect)
    options = flags(analyze=True, weak=bool(weak), ms=ms, threads=threads, hash=hash_mb)
    scores = _scores(as_boards(boards, rules.size, one=one, layout=layout), rules, options, progress).reshape(
        -1, rules.move_count
    )
    scores[scores == ILLEGAL] = np.nan
    return scores


def best(
    boards: ArrayLike,
    level: str | None = None,
    *,
    seed: int | None = None,
    ms: int | None = None,
    one: One | None = None,
    layout: Layout | None = None,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
) -> NDArray[np.int64]:
    """(N,): the computer's move on each board. The level is `perfect` on the standard boards, and else `hard`.

    Without `seed`, each call draws one from Python's `random`, which `serve` seeds for each game.
    """
    rules, moves = rules_of(game, columns, rows, connect), []
    level, ms = None if level is None else word("level", level, "medium"), whole_or_none("ms", ms)
    words = to_lines(as_boards(boards, rules.size, one=one, layout=layout)).decode().split()
    with Engine() as engine:
        engine.seed(random.getrandbits(63) if seed is None else seed)
        engine.new(rules.game, columns=rules.columns, rows=rules.rows, connect=rules.connect)
        for index, board in enumerate(words):
            try:
                engine.position(board=board)
            except Refused as refusal:
                raise BoardError(index, refusal.text.split(": ", 2)[-1]) from None
            if engine.state is not None and engine.state["turn"] is None:
                raise BoardError(index, "the game is over")
            moves.append(engine.go(level, ms=ms))
    return np.array(moves, np.int64)


def _scores(cells: Boards, rules: Rules, options: list[str], progress: bool | None) -> NDArray[np.float32]:
    if len(cells) == 0:
        return np.zeros(0, np.float32)
    arguments = ["solve", *flags(rules=rules.words(), notation="board"), *options]
    output, messages = run(arguments, to_lines(cells), lines=len(cells), progress=progress)
    raise_first_flaw(messages)
    # Each line is the board's word, a space, and the scores.
    start = rules.rows * (rules.columns + 1)
    return np.loadtxt([line[start:] for line in output.splitlines()], np.float32, ndmin=1).ravel()
