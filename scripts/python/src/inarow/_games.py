"""Many games in one engine, which all step in one exchange. src/tools/game_batch.rs has the format."""

import tempfile
import weakref
from subprocess import PIPE

import numpy as np
from numpy.typing import NDArray

from ._arrays import Boards, raise_first_flaw, to_lines
from ._process import EngineError, end, flags, last_words, start
from ._rules import Rules

NONE = -1
Numbers = NDArray[np.int64]


class GameBatch:
    """`count` games, which start from `boards`, or else from the openings that `options` name."""

    boards: Boards
    masks: NDArray[np.bool_]
    turns: NDArray[np.int8]
    """0 where the game is over."""
    winners: NDArray[np.int8]

    def __init__(self, rules: Rules, count: int, boards: Boards | None, **options: object) -> None:
        self._rules, self._count = rules, count
        self._messages = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._process = start(["game-batch", *rules.arguments(), *flags(games=count, **options)], PIPE, self._messages)
        self._end = weakref.finalize(self, end, self._process)
        self._drop_messages = weakref.finalize(self, self._messages.close)
        self.start_count = int.from_bytes(
            self._exchange(b"" if boards is None else to_lines(boards) + b"\n", 8), "little"
        )

    def close(self) -> None:
        self._end()
        self._drop_messages()

    def step(
        self,
        *,
        starts: Numbers | int = NONE,
        moves: Numbers | int = NONE,
        level_sides: Numbers | int = NONE,
        seed: int = NONE,
    ) -> None:
        """In each game: sets up a start, plays a legal move, and lets the level move if it is that side's turn."""
        request = np.empty(1 + 3 * self._count, "<i8")
        request[0], request[1::3], request[2::3], request[3::3] = seed, starts, moves, level_sides
        cells = self._rules.rows * self._rules.columns
        size = cells + self._rules.move_count + 2
        reply = np.frombuffer(self._exchange(request.tobytes(), self._count * size), np.int8).reshape(-1, size)
        self.boards = reply[:, :cells].reshape(-1, self._rules.rows, self._rules.columns)
        self.masks, self.turns, self.winners = reply[:, cells:-2].view(np.bool_), reply[:, -2], reply[:, -1]

    def are_legal(self, moves: Numbers) -> NDArray[np.bool_]:
        """For one move in each game."""
        is_on_board = (moves >= 0) & (moves < self._rules.move_count)
        return is_on_board & self.masks[np.arange(self._count), np.where(is_on_board, moves, 0)]

    def _exchange(self, request: bytes, size: int) -> bytes:
        if not self._end.alive:
            raise EngineError("the engine is closed")
        assert self._process.stdin and self._process.stdout
        try:
            try:
                self._process.stdin.write(request)
                self._process.stdin.flush()
            except OSError:
                pass  # It has ended, and its last words say why.
            if len(reply := self._process.stdout.read(size)) < size:
                self._raise_last_words()
        except BaseException:
            # Its reply would be taken for that to the next request.
            self.close()
            raise
        return reply

    def _raise_last_words(self) -> None:
        try:
            last_words(self._process, self._messages)
        except EngineError as error:
            raise_first_flaw(str(error).removeprefix("inarow: ").removeprefix("error: "))
            raise
        raise EngineError("the engine has ended")
