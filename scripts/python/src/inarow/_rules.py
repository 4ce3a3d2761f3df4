"""The game that a batch is of, as the engine describes it."""

import functools
from typing import NamedTuple

from ._arguments import whole_or_none, word
from ._engine import Engine
from ._process import flags


class Rules(NamedTuple):
    game: str
    columns: int
    rows: int
    connect: int
    move_count: int

    @property
    def size(self) -> tuple[int, int]:
        return self.rows, self.columns

    def arguments(self) -> list[str]:
        return [self.game, *flags(columns=self.columns, rows=self.rows, connect=self.connect)]

    def words(self) -> str:
        return f"{self.game} columns={self.columns} rows={self.rows} connect={self.connect}"


def rules_of(game: str, columns: int | None, rows: int | None, connect: int | None) -> Rules:
    sizes = whole_or_none("columns", columns), whole_or_none("rows", rows), whole_or_none("connect", connect)
    return _ask_engine(word("game", game, "connect4"), *sizes)


@functools.cache
def _ask_engine(game: str, columns: int | None, rows: int | None, connect: int | None) -> Rules:
    with Engine() as engine:
        engine.new(game, columns=columns, rows=rows, connect=connect)
        state = engine.state
    assert state is not None
    return Rules(state["game"], state["columns"], state["rows"], state["connect"], len(state["legal"]))
