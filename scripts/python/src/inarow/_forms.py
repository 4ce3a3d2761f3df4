"""Boards in the shapes and signs that nets use. What has two readings is refused."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import described
from ._arrays import BoardError, Boards, from_word, movers

One = Literal["mover", "other", "first", "second"]
"""Whose pieces are the 1s among 1, -1 and 0, or are in the first of two planes."""
Layout = Literal["planes_first", "planes_last"]
Flags = NDArray[np.bool_]
Size = tuple[int, int]
UNSIZED = "(N, rows, columns), (N, rows, columns, 2), (N, 2, rows, columns), unless `game` names the game"


def as_boards(
    boards: ArrayLike, size: Size | None = None, *, one: One | None = None, layout: Layout | None = None
) -> Boards:
    """(N, rows, columns) of 0, 1 and 2. `size` is the game's rows and columns, without which no board can be flat."""
    for name, value, choices in (("one", one, get_args(One)), ("layout", layout, get_args(Layout))):
        if value is not None and not (isinstance(value, str) and value in choices):
            raise ValueError(f"`{name}` must be one of {', '.join(map(repr, choices))}, not {described(value)}")
    array = _stacked(boards, size)
    if size and array.shape[:1] == (0,):
        return np.zeros((0, *size), np.int8)
    array = _shaped(array, size, layout)
    if layout is not None and array.ndim == 3:
        raise BoardError(0, "it has no planes, and `layout` only says how the planes of the given boards lie")
    if array.ndim == 4:
        _require((array == 0) | (array == 1), "a cell of its planes is not 0 or 1")
        ones, others = array[..., 0] == 1, array[..., 1] == 1
        _require(~(ones & others), "a cell is set in both planes")
        return _numbered(ones, others, one or "mover")
    if one is None and not (array == -1).any():
        _require((array == 0) | (array == 1) | (array == 2), "a cell is not 0, 1 or 2")
        return array.astype(np.int8)
    _require(
        (array == 0) | (array == 1) | (array == -1), "a cell is not 1, -1 or 0, as it must be with `one` or beside -1"
    )
    ones, others = array == 1, array == -1
    return _numbered(ones, others, one) if one else _numbered_by_counts(ones, others)


def require_boards(boards: ArrayLike | None, one: One | None, layout: Layout | None) -> None:
    """Without `boards`, these would be taken for the form of the boards that inarow hands out."""
    if boards is None and (one or layout):
        raise ValueError("`one` and `layout` only describe `boards`; inarow always gives boards of 0, 1 and 2")


def _stacked(boards: ArrayLike, size: Size | None) -> NDArray[Any]:
    if isinstance(boards, str):
        raise BoardError(0, "a word is one board; put a single board in a list")
    if not isinstance(boards, Sequence):
        return np.asarray(boards)
    listed: list[Any] = [from_word(index, it) if isinstance(it, str) else it for index, it in enumerate(boards)]
    for index, board in enumerate(listed):
        try:
            found = np.shape(board)
        except ValueError:
            raise BoardError(index, "its rows differ in length") from None
        if found != np.shape(listed[0]):
            is_first_wrong = size is not None and found in _shapes(size) and np.shape(listed[0]) not in _shapes(size)
            shapes = f"the board at index 0 has the shape {np.shape(listed[0])}, and that at index {index} has {found}"
            raise BoardError(0 if is_first_wrong else index, f"all must have one shape, but {shapes}")
    return np.asarray(listed)


def _shapes(size: Size) -> list[tuple[int, ...]]:
    cells = size[0] * size[1]
    return [size, (cells,), (1, *size), (*size, 1), (*size, 2), (2, *size), (2 * cells,)]


def _shaped(array: NDArray[Any], size: Size | None, layout: Layout | None) -> NDArray[Any]:
    """(N, rows, columns), or (N, rows, columns, 2)."""
    shape = array.shape[1:]
    if size is None and len(shape) in (2, 3):
        are_planes_first = len(shape) == 3 and (layout == "planes_first" or (layout is None and shape[2] != 2))
        size = (shape[1], shape[2]) if are_planes_first else (shape[0], shape[1])
    if size is None or shape not in _shapes(size):
        wanted = ", ".join(str(("N", *each)).replace("'", "") for each in _shapes(size)) if size else UNSIZED
        hint = ""
        if size and array.shape in _shapes(size):
            hint = "; put a single board in a list"
        elif size:
            hint = "; if the boards are of another game, name it with `game`, or with an engine's `new`"
        raise BoardError(0, f"the batch's shape is {array.shape}, and must be one of {wanted}{hint}")
    if array.size == len(array) * size[0] * size[1]:
        return array.reshape(-1, *size)
    fitting = {"planes_last": (*size, 2), "planes_first": (2, *size)}
    if layout is None and len(shape) == 1:
        raise BoardError(
            0,
            "its two planes may follow each other, or be mixed cell by cell; give layout='planes_first' or 'planes_last'",
        )
    if layout is not None and len(shape) == 3 and shape != fitting[layout]:
        raise BoardError(0, f"its shape is {shape}, and layout={layout!r} needs {fitting[layout]}")
    if layout == "planes_first" or (layout is None and shape != fitting["planes_last"]):
        return np.moveaxis(array.reshape(-1, 2, *size), 1, -1)
    return array.reshape(-1, *size, 2)


def _numbered(ones: Flags, others: Flags, one: One) -> Boards:
    mover = movers(ones | others)
    side = {"mover": mover, "other": 3 - mover, "first": np.ones_like(mover), "second": np.full_like(mover, 2)}[one]
    boards = np.asarray(ones * side + others * (3 - side), np.int8)
    require_turns(boards, f"one={one!r}, which says whose the 1s or the first plane are")
    return boards


def require_turns(boards: Boards, reading: str) -> None:
    lead = _count(boards == 1) - _count(boards == 2)
    _require((lead == 0) | (lead == 1), f"its numbers of pieces do not fit {reading}")


def _numbered_by_counts(ones: Flags, others: Flags) -> Boards:
    """The side that has more pieces began."""
    lead, zeros = _count(ones) - _count(others), _count(~(ones | others))
    advice = "give one='mover', 'other', 'first' or 'second'"
    if (abs(_count(ones) - zeros) <= 1).all():
        raise BoardError(
            0, f"-1 may be a side or a free cell. For a side, {advice}. For a free cell, add 1 to the boards"
        )
    _require(
        (lead != 0) | (_count(ones) == 0), f"it has as many 1s as -1s, so either may be the side to move; {advice}"
    )
    _require(abs(lead) <= 1, "taking turns cannot give its numbers of 1s and -1s")
    side = np.where(lead >= 0, 1, 2)[:, None, None]
    return np.asarray(ones * side + others * (3 - side), np.int8)


def _count(cells: Flags) -> NDArray[np.int64]:
    counts: NDArray[np.int64] = cells.sum(axis=(1, 2))
    return counts


def _require(holds: Flags, cause: str) -> None:
    if not holds.all():
        raise BoardError(int(np.argwhere(~holds)[0][0]), cause)
