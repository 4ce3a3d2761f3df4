"""The Python package's environments beside PettingZoo's Connect Four. Both sides play at random."""

import contextlib
from statistics import median

import numpy as np
import pettingzoo
from common import report, seconds
from inarow.env import Env
from inarow.vector import VectorEnv

ROUNDS, TARGET = 5, 25
random = np.random.default_rng(0)


def any_legal(masks: np.typing.NDArray[np.int8]) -> np.typing.NDArray[np.intp]:
    moves: np.typing.NDArray[np.intp] = (random.random(masks.shape) + masks).argmax(-1)
    return moves


def pettingzoo_speed(steps: int = 2000) -> float:
    """A step is a move of each side."""
    env = pettingzoo.make("aec", "classic/connect_four_v3")
    env.reset()

    def run() -> None:
        for _ in range(2 * steps):
            seen, _, ended, *_ = env.last()
            if ended:
                env.reset()
                seen = env.last()[0]
            env.step(int(any_legal(seen["action_mask"])))

    return steps / seconds(run)


def single_speed(steps: int = 2000) -> float:
    with Env("random") as env:

        def run() -> None:
            _, info = env.reset()
            for _ in range(steps):
                _, _, ended, _, info = env.step(int(any_legal(info["action_mask"])))
                if ended:
                    _, info = env.reset()

        return steps / seconds(run)


def vector_speed(count: int, steps: int = 500) -> float:
    """In this mode, no step is spent on a reset."""
    with contextlib.closing(VectorEnv(count, "random", autoreset_mode="SameStep")) as envs:

        def run() -> None:
            _, info = envs.reset()
            for _ in range(steps):
                info = envs.step(any_legal(info["action_mask"]))[-1]

        return count * steps / seconds(run)


def main() -> None:
    for count in (1, 16, 64, 256, 1024):
        pairs = [(vector_speed(count) if count > 1 else single_speed(), pettingzoo_speed()) for _ in range(ROUNDS)]
        ours, theirs = (median(speeds) for speeds in zip(*pairs, strict=True))
        figure = f"{ours:,.0f} steps/s, PettingZoo {theirs:,.0f}: {ours / theirs:.1f} times as fast"
        name = f"VectorEnv of {count:,} games" if count > 1 else "Env"
        report(name, figure, str(TARGET) if count >= 64 else "", ours / theirs >= TARGET)


if __name__ == "__main__":
    main()
