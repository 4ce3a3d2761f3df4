"""What both environments do: games of an agent against a level or a function, with their starts and rewards."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import described, whole_or_none, word
from ._arrays import Boards, movers
from ._engine import Engine
from ._forms import Layout, One, as_boards, require_boards
from ._games import NONE, GameBatch, Numbers
from ._policy import Policy, moves_of
from ._rules import Rules

Flags = NDArray[np.bool_]
OPENING_COUNT = 1000
MAX_STARTS_TRIED = 100


class Episodes:
    def __init__(
        self,
        count: int,
        rules: Rules,
        level: str | None,
        opponent: Policy | None,
        *,
        side: int | None,
        ms: int | None,
        openings: str | None,
        boards: ArrayLike | None,
        one: One | None,
        layout: Layout | None,
    ) -> None:
        if side not in (None, 1, 2):
            raise ValueError(f"`side` must be 1, 2 or None, not {described(side)}")
        if callable(level) or not (opponent is None or (callable(opponent) and level is None)):
            raise TypeError("give either a level's name as `level`, or a function as `opponent`")
        if openings is not None and boards is not None:
            raise ValueError("games start either from `openings` or from `boards`, not from both")
        require_boards(boards, one, layout)
        level = word("level", "medium" if level is None else level, "medium")
        # The engine has the best words for a wrong level.
        with Engine() as engine:
            engine.new("tictactoe")
            engine.best(level, ms=ms)
        self._boards = None if boards is None else as_boards(boards, rules.size, one=one, layout=layout)
        if self._boards is not None and len(self._boards) == 0:
            raise ValueError("`boards` holds no board to start from")
        source = None if boards is not None else word("openings", "none" if openings is None else openings, "random:2")
        options = {"level": level, "ms": whole_or_none("ms", ms), "openings": source, "rounds": OPENING_COUNT}
        self.games = GameBatch(rules, count, self._boards, **options)
        self.games.step()
        self._rules, self._side, self._opponent = rules, side, opponent
        self.sides: Numbers = np.ones(count, np.int64)
        """The agent's."""
        self.is_running: Flags = np.zeros(count, bool)
        self.was_illegal: Flags = np.zeros(count, bool)

    def step(self, random: np.random.Generator, restarts: Flags, actions: Numbers | None = None) -> NDArray[np.float64]:
        """Starts the games of `restarts` anew, plays the actions in the others, and returns the rewards."""
        acts = np.zeros_like(restarts) if actions is None else ~restarts
        is_legal = acts if actions is None else acts & self.games.are_legal(actions)
        self.was_illegal = np.where(acts | restarts, acts & ~is_legal, self.was_illegal)
        # If the opponent raises an exception, these games need a reset.
        self.is_running &= ~(acts | restarts)
        self._advance(random, restarts, np.where(is_legal, NONE if actions is None else actions, NONE))
        for _ in range(MAX_STARTS_TRIED):
            if not (ended := restarts & (self.games.turns == 0)).any():
                break
            self._advance(random, ended, np.full(len(ended), NONE))
        else:
            raise ValueError("the opponent's first move ends the games, so the agent never moves; give other starts")
        self.is_running |= (is_legal | restarts) & (self.games.turns != 0)
        results = np.where(self.games.winners == self.sides, 1.0, np.where(self.games.winners == 0, 0.0, -1.0))
        return np.where(acts, np.where(is_legal, results, -1.0), 0.0)

    def observations(self) -> Boards:
        return self.games.boards.copy()

    def infos(self) -> dict[str, NDArray[Any]]:
        masks = self.games.masks.astype(np.int8)
        return {"action_mask": masks, "side": self.sides.copy(), "illegal": self.was_illegal.copy()}

    def drawing(self, index: int) -> str:
        rules = self._rules
        with Engine() as engine:
            engine.new(rules.game, columns=rules.columns, rows=rules.rows, connect=rules.connect)
            return engine.position(board=self.games.boards[index])

    def _advance(self, random: np.random.Generator, restarts: Flags, moves: Numbers) -> None:
        seed, starts = NONE, np.full(len(restarts), NONE)
        if count := int(restarts.sum()):
            seed = int(random.integers(1 << 63))
            starts[restarts] = random.integers(self.games.start_count, size=count)
            if self._side is None and self._boards is not None:
                self.sides[restarts] = movers(self._boards[starts[restarts]] != 0).ravel()
            else:
                self.sides[restarts] = self._side or random.integers(1, 3, size=count)
        replying = np.where(restarts | (moves != NONE), 3 - self.sides, NONE)
        self.games.step(starts=starts, moves=moves, level_sides=NONE if self._opponent else replying, seed=seed)
        if self._opponent and (is_asked := self.games.turns == replying).any():
            replies = np.full(len(restarts), NONE)
            replies[is_asked] = moves_of(self._opponent, self.games.boards[is_asked])
            if (is_wrong := is_asked & ~self.games.are_legal(replies)).any():
                index = int(is_wrong.argmax())
                legal = np.flatnonzero(self.games.masks[index]).tolist()
                raise ValueError(f"the opponent played {replies[index]} where only {legal} are legal; mask its choices")
            self.games.step(moves=replies)
