"""Boards as NumPy arrays, to and from the protocol's words."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Boards = NDArray[np.int8]
SIGNS = np.frombuffer(b".12", np.uint8)
CELLS = bytes.maketrans(b".12", bytes([0, 1, 2]))


class BoardError(ValueError):
    """One board of a batch cannot be used."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index = index
        self.cause = cause

    def __str__(self) -> str:
        return f"the board at index {self.index}: {self.cause}"


def planes(boards: ArrayLike) -> Boards:
    """(N, rows, columns, 2) of 0 and 1: the pieces of the side to move, and then the other side's."""
    cells = as_boards(boards)
    mover = _mover(cells != 0)
    return np.stack([cells == mover, cells == 3 - mover], axis=-1).astype(np.int8)


def as_boards(boards: ArrayLike, shape: tuple[int, int] | None = None) -> Boards:
    """(N, rows, columns) of 0, 1 and 2, from that, from planes, or from the protocol's words."""
    size = f"{shape[0]}, {shape[1]}" if shape else "rows, columns"
    if isinstance(boards, str):
        raise BoardError(0, "a word is one board; put a single board in a list")
    if isinstance(boards, Sequence):
        listed: list[Any] = [_from_word(index, it) if isinstance(it, str) else it for index, it in enumerate(boards)]
        boards = listed
        for index, board in enumerate(boards):
            try:
                found = np.shape(board)
            except ValueError:
                raise BoardError(index, "its rows differ in length") from None
            if found != np.shape(boards[0]) or (shape and len(found) > 1 and found[:2] != shape):
                raise BoardError(index, f"its shape is {found}, and all must be ({size}), or all ({size}, 2)")
    array = np.asarray(boards)
    if shape and array.shape[:1] == (0,):
        return np.zeros((0, *shape), np.int8)
    if array.ndim < 3 or array.shape[3:] not in ((), (2,)) or (shape and array.shape[1:3] != shape):
        hint = "; put a single board in a list" if array.shape[:2] == shape else ""
        raise BoardError(0, f"the batch's shape is {array.shape}, not (N, {size}) or (N, {size}, 2){hint}")
    if array.ndim == 3:
        _require((array == 0) | (array == 1) | (array == 2), "a cell is not 0, 1 or 2")
        return array.astype(np.int8)
    _require((array == 0) | (array == 1), "a cell of its planes is not 0 or 1")
    own, other = array[..., 0] == 1, array[..., 1] == 1
    _require(~(own & other), "a cell is set in both planes")
    mover = _mover(own | other)
    return np.asarray(own * mover + other * (3 - mover), np.int8)


def is_word(text: str) -> bool:
    return re.fullmatch(r"[.12/]*[./][.12/]*", text) is not None


def _from_word(index: int, word: str) -> Boards:
    rows = word.split("/")
    if not is_word(word) or any(len(row) != len(rows[0]) for row in rows) or not rows[0]:
        raise BoardError(index, f"{word[:80]!r} is no board, whose word has rows of `.`, 1 and 2 with `/` between")
    board: Boards = from_words(word.encode(), len(rows), len(rows[0]))[0]
    return board


def raise_first_flaw(messages: str) -> None:
    """For the messages about boards that were given one a line."""
    if flaw := re.search(r"^<stdin>:(\d+): (.*)", messages, re.MULTILINE):
        raise BoardError(int(flaw[1]) - 1, flaw[2])


def drawing(board: Boards) -> str:
    rows = [" ".join(".XO"[cell] for cell in row) for row in board.tolist()]
    return "\n".join([*rows, " ".join(str(column % 10) for column in range(board.shape[1]))])


def _mover(is_taken: NDArray[np.bool_]) -> Boards:
    mover: Boards = (1 + is_taken.sum(axis=(1, 2), keepdims=True) % 2).astype(np.int8)
    return mover


def _require(holds: NDArray[np.bool_], cause: str) -> None:
    if not holds.all():
        raise BoardError(int(np.argwhere(~holds)[0][0]), cause)


def to_lines(boards: Boards) -> bytes:
    count, rows, columns = boards.shape
    text = np.full((count, rows, columns + 1), ord("/"), np.uint8)
    text[..., :columns] = SIGNS[boards]
    text[:, -1, -1] = ord("\n")
    return text.tobytes()


def from_words(words: bytes, rows: int, columns: int) -> Boards:
    return np.frombuffer(words.translate(CELLS, b"/\n"), np.int8).reshape(-1, rows, columns).copy()
