"""A client of the `inarow` program, which comes with this package and alone knows the rules."""

from ._arena import Summary, match
from ._arrays import BoardError, planes
from ._batch import analyze, best, positions, solve
from ._bot import Turn, serve
from ._engine import Engine, Explanation, Outcome, Refused, State
from ._exam import Grade, Mistake, grade
from ._process import EngineError

__all__ = [
    "BoardError",
    "Engine",
    "EngineError",
    "Explanation",
    "Grade",
    "Mistake",
    "Outcome",
    "Refused",
    "State",
    "Summary",
    "Turn",
    "analyze",
    "best",
    "grade",
    "match",
    "planes",
    "positions",
    "serve",
    "solve",
]
