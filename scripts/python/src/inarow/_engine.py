"""The line protocol, with one method for each command."""

import json
import subprocess
import threading
import weakref
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, NotRequired, Self, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import described, whole
from ._arrays import Boards, is_word, to_lines
from ._forms import Layout, One, as_boards
from ._process import EngineError, end, flags, start


class Refused(ValueError):
    """The engine has refused a command, and its game is as it was."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    def __str__(self) -> str:
        return self.text


class Outcome(NamedTuple):
    """For the side to move. `plies` counts the moves to the end, and is None for a draw, or if it is unproved."""

    outcome: Literal["win", "loss", "draw", "unknown"]
    plies: int | None


class Explanation(NamedTuple):
    """The reply to `explain`. Each of `reasons` has a `kind` and `cells`. `pv` is given where there is no short story."""

    text: str
    reasons: list[dict[str, Any]]
    outcome: Outcome
    pv: list[int]


class State(TypedDict):
    game: str
    columns: int
    rows: int
    connect: int
    status: str
    turn: int | None
    board: str
    legal: list[int]
    moves: list[int]
    setup: str | None
    winning_cells: list[list[int]]
    swapped: NotRequired[bool]


def pairs(**values: object) -> list[str]:
    return [f"{key}={value}" for key, value in values.items() if value is not None]


class Engine:
    """A running engine, for one thread at a time, but any thread may call `stop`. Ctrl-C during a command closes it."""

    def __init__(self, *, threads: int | None = None, hash_mb: int | None = None) -> None:
        self._process = start(flags(format="json", threads=threads, hash=hash_mb), subprocess.PIPE, None)
        self._close = weakref.finalize(self, end, self._process)
        self._writing, self._is_waiting, self._stops = threading.Lock(), False, 0
        self.state: State | None = None
        """The game after the last command."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._close()

    quit = close

    def new(
        self,
        game: str = "connect4",
        *,
        columns: int | None = None,
        rows: int | None = None,
        connect: int | None = None,
        first: str | None = None,
    ) -> str:
        return self._text("new", game, *pairs(columns=columns, rows=rows, connect=connect, first=first))

    def move(self, number: SupportsIndex) -> str:
        return self._text("move", whole("number", number))

    def place(self, column: SupportsIndex, row: SupportsIndex) -> str:
        return self._text("place", whole("column", column), whole("row", row))

    def show(self) -> str:
        return self._text("show")

    def status(self) -> str:
        return self._state("status")["status"]

    def turn(self) -> int | None:
        return self._state("turn")["turn"]

    def legal(self) -> list[int]:
        return self._state("legal")["legal"]

    def history(self) -> list[int]:
        return self._state("history")["moves"]

    def board(self) -> str:
        return self._state("board")["board"]

    def array(self) -> Boards:
        """The same as (rows, columns) of 0, 1 and 2, the top row first."""
        board: Boards = as_boards([self.board()])[0]
        return board

    def undo(self, count: int = 1) -> str:
        return self._text("undo", count)

    def position(
        self,
        moves: Iterable[SupportsIndex] | ArrayLike = (),
        *,
        one: One | None = None,
        layout: Layout | None = None,
        **notation: ArrayLike,
    ) -> str:
        """From a list of moves, from a board, or in another notation, as in `digits="4453"`. A flat board needs `board=`."""
        if isinstance(moves, str) and not is_word(moves):
            raise TypeError(f"a string needs the name of its notation, as in position(digits={moves[:42]!r})")
        if not isinstance(moves, Iterable):
            raise TypeError(f"`moves` must be a list of moves or a board, not {described(moves)}")
        items: Any = moves if isinstance(moves, str) else list(moves)
        if isinstance(items, str) or any(np.ndim(item) > 0 for item in items):
            items, notation = [], {"board": items, **notation}
        if not isinstance(notation.get("board", ""), str):
            array = np.asarray(notation["board"])
            size = (self.state["rows"], self.state["columns"]) if self.state and array.ndim == 1 else None
            notation["board"] = to_lines(as_boards(array[None], size, one=one, layout=layout)).decode().strip()
        return self._text("position", *(whole("moves", move) for move in items), *pairs(**notation))

    def best(self, level: str | None = None, *, ms: int | None = None) -> int:
        return int(self._ask("best", level, *pairs(ms=ms))["move"])

    def go(self, level: str | None = None, *, ms: int | None = None) -> int:
        """Plays the move that `best` names, and returns it."""
        return int(self._ask("go", level, *pairs(ms=ms))["move"])

    def autoplay(self, *levels: str, ms: int | None = None) -> str:
        return self._text("autoplay", *levels, *pairs(ms=ms))

    def solve(self, *, weak: bool = False, ms: int | None = None) -> Outcome:
        reply = self._ask("solve", "weak" if weak else None, *pairs(ms=ms))
        return Outcome(reply["outcome"], reply["plies"])

    def analyze(self, *, weak: bool = False, partial: bool = False, ms: int | None = None) -> dict[int, Outcome]:
        """For each legal move. With `partial`, what is not proved in time is `unknown`, and no refusal."""
        entries = self._ask("analyze", "weak" if weak else None, "partial" if partial else None, *pairs(ms=ms))[
            "analysis"
        ]
        return {entry["move"]: Outcome(entry["outcome"], entry["plies"]) for entry in entries}

    def pv(self, *, ms: int | None = None) -> list[int]:
        return list(self._ask("pv", *pairs(ms=ms))["pv"])

    def explain(self, move: SupportsIndex | None = None, *, ms: int | None = None) -> Explanation:
        """The reasons for `move`, or without one what the position is about."""
        reply = self._ask("explain", None if move is None else whole("move", move), *pairs(ms=ms))
        return Explanation(reply["text"], reply["reasons"], Outcome(reply["outcome"], reply["plies"]), reply["pv"])

    def stop(self) -> None:
        """Ends the search that another thread is waiting for, as if its time had run out. Otherwise it does nothing."""
        with self._writing:
            if self._is_waiting and self._close.alive:
                self._send("stop")
                self._is_waiting, self._stops = False, 1

    def seed(self, seed: SupportsIndex) -> None:
        self._ask("seed", whole("seed", seed))

    def help(self, command: str | None = None) -> str:
        return self._text("help", command)

    def version(self) -> str:
        return self._text("version").strip()

    def _text(self, *words: object) -> str:
        return str(self._ask(*words)["text"])

    def _state(self, command: str) -> State:
        self._ask(command)
        assert self.state is not None
        return self.state

    def _send(self, command: str) -> None:
        assert self._process.stdin
        self._process.stdin.write(f"{command}\n".encode())
        self._process.stdin.flush()

    def _ask(self, *words: object) -> Any:
        command = " ".join(str(word) for word in words if word is not None)
        # A second line would get a second reply, and a comment would hide the rest.
        if not command.isprintable() or "#" in command:
            raise Refused("bad_argument", f"{command!r} holds a line end, a # or another character that no command has")
        if not self._close.alive:
            raise EngineError("the engine is closed")
        assert self._process.stdout
        try:
            with self._writing:
                self._send(command)
                self._is_waiting = True
            reply = json.loads(self._process.stdout.readline())
            with self._writing:
                self._is_waiting, stops, self._stops = False, self._stops, 0
            for _ in range(stops):
                self._process.stdout.readline()
        except BaseException as error:
            # Its reply would be taken for that to the next command.
            self.close()
            if isinstance(error, OSError | json.JSONDecodeError):
                raise EngineError("the engine has ended") from None
            raise
        self.state = reply["state"]
        if not reply["ok"]:
            raise Refused(reply["error"], reply["text"].strip())
        return reply
