"""Boards as NumPy arrays, to and from the protocol's words."""

import re

import numpy as np
from numpy.typing import NDArray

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


def is_word(text: str) -> bool:
    return re.fullmatch(r"[.12/]*[./][.12/]*", text) is not None


def from_word(index: int, word: str) -> Boards:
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


def movers(is_taken: NDArray[np.bool_]) -> Boards:
    mover: Boards = (1 + is_taken.sum(axis=(1, 2), keepdims=True) % 2).astype(np.int8)
    return mover


def to_lines(boards: Boards) -> bytes:
    count, rows, columns = boards.shape
    text = np.full((count, rows, columns + 1), ord("/"), np.uint8)
    text[..., :columns] = SIGNS[boards]
    text[:, -1, -1] = ord("\n")
    return text.tobytes()


def from_words(words: bytes, rows: int, columns: int) -> Boards:
    return np.frombuffer(words.translate(CELLS, b"/\n"), np.int8).reshape(-1, rows, columns).copy()
