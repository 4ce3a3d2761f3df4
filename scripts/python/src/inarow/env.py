"""A Gymnasium environment, in which the engine referees and plays the other side."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._arguments import described, whole, word
from ._arrays import Boards, as_boards
from ._engine import Engine, State
from ._rules import rules_of

try:
    import gymnasium
except ImportError:
    raise ImportError("inarow.env needs Gymnasium; install it with `pip install gymnasium`") from None


class Env(gymnasium.Env[Boards, np.int64]):  # type: ignore[misc,unused-ignore]
    """A game against `level`. The agent is bot `side`, or with None, a side drawn for each game.

    The reward is 1 for a win and -1 for a loss. An illegal move loses.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        level: str = "medium",
        *,
        side: int | None = None,
        ms: int | None = None,
        game: str = "connect4",
        columns: int | None = None,
        rows: int | None = None,
        connect: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if side not in (None, 1, 2):
            raise ValueError(f"`side` must be 1, 2 or None, not {described(side)}")
        self._rules, self._level = rules_of(game, columns, rows, connect), word("level", level, "medium")
        self._side, self._ms, self.render_mode = side, ms, render_mode
        self.observation_space = gymnasium.spaces.Box(0, 2, (self._rules.rows, self._rules.columns), np.int8)
        self.action_space = gymnasium.spaces.Discrete(self._rules.move_count)
        self._engine, self._is_running = Engine(threads=1), False
        # A wrong level is refused now, and not in the middle of a game.
        self._engine.new("tictactoe")
        self._engine.best(self._level)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Boards, dict[str, Any]]:
        if options:
            names = ", ".join(map(repr, options))
            raise ValueError(f"`reset` has no options, but got {names}; give the level, side and board size to `Env`")
        super().reset(seed=seed)
        rules = self._rules
        self._engine.seed(self.np_random.integers(1 << 63))
        self._engine.new(rules.game, columns=rules.columns, rows=rules.rows, connect=rules.connect)
        self._you, self._is_running = self._side or int(self.np_random.integers(1, 3)), True
        if self._you == 2:
            self._engine.go(self._level, ms=self._ms)
        return self._board(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Boards, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is running; call reset()")
        if whole("action", action) not in self._state()["legal"]:
            self._is_running = False
            return self._board(), -1.0, True, False, self._info(illegal=True)
        self._engine.move(action)
        if self._state()["turn"] is not None:
            self._engine.go(self._level, ms=self._ms)
        self._is_running = self._state()["turn"] is not None
        reward = {f"BOT {self._you} WON": 1.0, f"BOT {3 - self._you} WON": -1.0}.get(self._state()["status"], 0.0)
        return self._board(), reward, not self._is_running, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal move. sb3-contrib's MaskablePPO calls this."""
        return np.isin(np.arange(self._rules.move_count), self._state()["legal"])

    def render(self) -> Any:
        return self._engine.show() if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._engine.close()

    def _state(self) -> State:
        assert self._engine.state is not None
        return self._engine.state

    def _board(self) -> Boards:
        board: Boards = as_boards([self._state()["board"]])[0]
        return board

    def _info(self, illegal: bool = False) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "side": self._you, "illegal": illegal}


gymnasium.register("inarow/InARow-v0", entry_point="inarow.env:Env")
