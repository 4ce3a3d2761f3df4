"""Two policies' games, played all at once so that each is asked in batches. The arena then replays them."""

import contextlib
from collections import defaultdict, deque
from collections.abc import Callable, Sequence

import numpy as np

from ._bot import Turn
from ._games import NONE, GameBatch
from ._policy import Policy, moves_of
from ._rules import Rules

MAX_BATCH = 4096
Answers = defaultdict[bytes, deque[int]]


def play_ahead(
    policies: Sequence[Policy], rules: Rules, games: int, openings: str, seed: int
) -> list[Callable[[Turn], int]]:
    """For each policy, a function that gives the arena its answers in the games of that match."""
    answers: list[Answers] = [defaultdict(deque) for _ in policies]
    count, rounds = min(games, MAX_BATCH), (games + 1) // 2
    with contextlib.closing(GameBatch(rules, count, None, openings=openings, rounds=rounds, seed=seed)) as batch:
        for first in range(0, games, count):
            # As in the arena, each opening is played twice, and the first policy is bot 1 in the first of those games.
            indexes = first + np.arange(count)
            batch.step(starts=indexes // 2 % batch.start_count)
            is_running = indexes < games
            while (is_running := is_running & (batch.turns != 0)).any():
                moves = np.full(count, NONE)
                for place, policy in enumerate(policies):
                    if (is_asked := is_running & ((indexes + batch.turns - 1) % 2 == place)).any():
                        boards = batch.boards[is_asked]
                        moves[is_asked] = chosen = moves_of(policy, boards)
                        for board, number in zip(boards, chosen, strict=True):
                            answers[place][board.tobytes()].append(number)
                is_running &= batch.are_legal(moves)
                batch.step(moves=np.where(is_running, moves, NONE))
    return [_replaying(known) for known in answers]


def _replaying(answers: Answers) -> Callable[[Turn], int]:
    """The arena comes to each board as often as the batch did, so each answer is used once."""
    return lambda turn: answers[turn.board.tobytes()].popleft()
