"""A Gymnasium vector environment, whose games all step in one exchange with the engine."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import whole, whole_or_none
from ._arrays import Boards
from ._episodes import Episodes, Flags
from ._forms import Layout, One
from ._policy import Policy
from ._rules import rules_of

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode
except ImportError:
    raise ImportError(
        "inarow.vector needs Gymnasium 1.1 or later; install it with `pip install -U gymnasium`"
    ) from None

Infos = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Boards, ArrayLike, NDArray[Any]]):  # type: ignore[misc,unused-ignore]
    """`num_envs` games, each like one of `inarow.env.Env`. A finished game is reset as `autoreset_mode` says."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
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
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs, self.render_mode = whole("num_envs", num_envs), render_mode
        if self.num_envs < 1:
            raise ValueError(f"`num_envs` must be at least 1, not {num_envs}")
        rules, self.autoreset_mode = rules_of(game, columns, rows, connect), AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = gymnasium.spaces.Box(0, 2, (rules.rows, rules.columns), np.int8)
        self.single_action_space = gymnasium.spaces.Discrete(rules.move_count)
        self.observation_space = gymnasium.vector.utils.batch_space(self.single_observation_space, self.num_envs)
        self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, self.num_envs)
        self._all, self._has_ended = np.ones(self.num_envs, bool), np.zeros(self.num_envs, bool)
        self._episodes = Episodes(
            self.num_envs,
            rules,
            level,
            opponent,
            side=side,
            ms=ms,
            openings=openings,
            boards=boards,
            one=one,
            layout=layout,
        )

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Boards, Infos]:
        """One seed serves all the games. The option `reset_mask` resets only some of them."""
        others = dict(options or {})
        restarts = np.asarray(others.pop("reset_mask", self._all))
        if others:
            raise ValueError(f"`reset` has only the option 'reset_mask', but got {', '.join(map(repr, others))}")
        if restarts.shape != (self.num_envs,) or restarts.dtype != bool:
            raise ValueError(f"'reset_mask' must be an array of {self.num_envs} booleans")
        super().reset(seed=whole_or_none("seed", seed))
        self._episodes.step(self.np_random, restarts)
        self._has_ended &= ~restarts
        return self._episodes.observations(), self._infos(self._all)

    def step(self, actions: ArrayLike) -> tuple[Boards, NDArray[np.float64], Flags, Flags, Infos]:
        episodes, moves = self._episodes, np.asarray(actions)
        if moves.shape != (self.num_envs,) or moves.dtype.kind not in "iu":
            raise ValueError(
                f"`actions` must be {self.num_envs} whole numbers, not {moves.dtype} of shape {moves.shape}"
            )
        restarts = self._restarts()
        if not (is_ready := episodes.is_running | restarts).all():
            raise gymnasium.error.ResetNeeded(f"game {is_ready.argmin()} is not running; call reset()")
        self._has_ended = ~self._all
        rewards = episodes.step(self.np_random, restarts, moves.astype(np.int64))
        ended, finals = ~episodes.is_running, {}
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._has_ended = ended.copy()
        elif ended.any():
            finals = self._finals(ended)
            episodes.step(self.np_random, ended)
        return episodes.observations(), rewards, ended, ~self._all, {**self._infos(self._all), **finals}

    def action_masks(self) -> Flags:
        """(num_envs, moves): True for each legal move. Any move will do for a game that the next step resets."""
        return self._episodes.games.masks | self._restarts()[:, None]

    def render(self) -> Any:
        return tuple(map(self._episodes.drawing, range(self.num_envs))) if self.render_mode == "ansi" else None

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also calls this for an environment whose arguments were refused.
        if hasattr(self, "_episodes"):
            self._episodes.games.close()

    def _restarts(self) -> Flags:
        """The games that the next step resets."""
        return self._has_ended & (self.autoreset_mode is AutoresetMode.NEXT_STEP)

    def _infos(self, has_them: Flags) -> Infos:
        """Gymnasium pairs each key with one that says which games have it."""
        infos = {**self._episodes.infos(), "action_mask": self.action_masks().astype(np.int8)}
        return {**infos, **{f"_{key}": has_them.copy() for key in infos}}

    def _finals(self, ended: Flags) -> Infos:
        boards, observations = self._episodes.observations(), np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            observations[index] = boards[index]
        finals = {"final_obs": observations, "final_info": self._infos(ended)}
        return {**finals, **{f"_{key}": ended.copy() for key in finals}}
