"""A client of the `inarow` program, which comes with this package and alone knows the rules."""

from ._arrays import BoardError, planes
from ._batch import analyze, positions, solve
from ._bot import Turn, serve
from ._engine import Engine, Outcome, Refused, State
from ._exam import Grade, Mistake, grade
from ._process import EngineError

__all__ = [
    "BoardError",
    "Engine",
    "EngineError",
    "Grade",
    "Mistake",
    "Outcome",
    "Refused",
    "State",
    "Turn",
    "analyze",
    "grade",
    "planes",
    "positions",
    "serve",
    "solve",
]
