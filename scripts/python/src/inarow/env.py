"""A Gymnasium environment, in which the engine referees and plays the other side."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import whole
from ._arrays import Boards
from ._episodes import Episodes
from ._forms import Layout, One
from ._policy import Policy
from ._rules import rules_of

try:
    import gymnasium
except ImportError:
    raise ImportError("inarow.env needs Gymnasium; install it with `pip install gymnasium`") from None


class Env(gymnasium.Env[Boards, np.int64]):  # type: ignore[misc,unused-ignore]
    """A game against `level`, which is `medium` by default, or against the function `opponent`.

    It starts from the empty board, from one of the `openings`, or from one of the `boards`. The agent is bot `side`.
    With None, it is the side to move on a given board, and otherwise a side that is drawn for each game.
    The reward is 1 for a win and -1 for a loss. An illegal move loses.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        level: str | None = None,
        *,
        opponent: Policy | None = None,
        openings: str | None = None,
        boards: ArrayLike | None = None,
        one: One | None = None,
        layout: Layout | None = None,
        side: int | None = None,
        ms: int | None = None,
        game: str = "connect4",
        columns: int | None = None,
        rows: int | None = None,
        connect: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        rules, self.render_mode = rules_of(game, columns, rows, connect), render_mode
        self.observation_space = gymnasium.spaces.Box(0, 2, (rules.rows, rules.columns), np.int8)
        self.action_space = gymnasium.spaces.Discrete(rules.move_count)
        self._episodes = Episodes(
            1, rules, level, opponent, side=side, ms=ms, openings=openings, boards=boards, one=one, layout=layout
        )

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Boards, dict[str, Any]]:
        if options:
            names = ", ".join(map(repr, options))
            raise ValueError(f"`reset` has no options, but got {names}; give the level, side and board size to `Env`")
        super().reset(seed=seed)
        self._episodes.step(self.np_random, np.array([True]))
        return self._episodes.observations()[0], self._info()

    def step(self, action: SupportsIndex) -> tuple[Boards, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if not episodes.is_running[0]:
            raise gymnasium.error.ResetNeeded("no game is running; call reset()")
        [reward] = episodes.step(self.np_random, np.array([False]), np.array([whole("action", action)]))
        return episodes.observations()[0], float(reward), not episodes.is_running[0], False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal move. sb3-contrib's MaskablePPO calls this."""
        return np.array(self._episodes.games.masks[0])

    def render(self) -> Any:
        return self._episodes.drawing(0) if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._episodes.games.close()

    def _info(self) -> dict[str, Any]:
        return {key: values[0] if values.ndim > 1 else values.item() for key, values in self._episodes.infos().items()}


gymnasium.register("inarow/InARow-v0", entry_point="inarow.env:Env", vector_entry_point="inarow.vector:VectorEnv")
