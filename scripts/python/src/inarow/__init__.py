"""A client of the `inarow` program, which comes with this package and alone knows the rules."""

from ._arena import Diagnosis, Summary, diagnose, match
from ._arrays import BoardError
from ._batch import analyze, best, planes, positions, solve
from ._bot import Turn, serve
from ._engine import Engine, Explanation, Outcome, Refused, State
from ._exam import Grade, Mistake, grade
from ._process import EngineError

__all__ = [
    "BoardError",
    "Diagnosis",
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
    "diagnose",
    "grade",
    "match",
    "planes",
    "positions",
    "serve",
    "solve",
]
