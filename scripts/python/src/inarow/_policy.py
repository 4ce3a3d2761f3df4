"""A user's function from a batch of boards to their moves."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Boards

Policy = Callable[[Boards], ArrayLike]


def moves_of(policy: Policy, boards: Boards) -> list[int]:
    chosen = np.asarray(policy(boards.copy()))
    if chosen.shape != (len(boards),) or chosen.dtype.kind not in "iu":
        found = f"{chosen.dtype} of shape {chosen.shape}"
        raise ValueError(f"the policy must return one whole move number for each of {len(boards)} boards, not {found}")
    return list(chosen.tolist())
