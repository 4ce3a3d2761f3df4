"""The exam of `inarow grade`, for a function of a batch of boards."""

import contextlib
import functools
import hashlib
import json
import os
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Boards, from_words
from ._process import EngineError, flags, program, run
from ._rules import Rules, rules_of


class Question(TypedDict):
    """A line of `inarow positions --exam --answers`."""

    moves: list[int]
    board: str
    tactical: bool
    verdicts: list[str]
    exact: list[bool | None]


class Mistake(NamedTuple):
    """The board, the moves that led to it, the policy's answer, and the answers that are sound."""

    board: Boards
    moves: list[int]
    move: int
    best: list[int]


@dataclass(frozen=True)
class Grade:
    """The counts and shares of `inarow grade --json`. A share of no answers is NaN."""

    accuracy: float
    exact: float
    positions: int
    sound: int
    mistakes: int
    failures: int
    """Illegal answers."""
    unknown: int
    wrong: list[Mistake] = field(repr=False, compare=False)
    """The mistakes and the failures."""


def grade(
    policy: Callable[[Boards], ArrayLike],
    *,
    positions: int = 500,
    seed: int = 0,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
    progress: bool | None = None,
) -> Grade:
    """Calls `policy` once with all the exam's boards, (N, rows, columns). It returns N move numbers."""
    rules = rules_of(game, columns, rows, connect)
    exam = _exam(rules, positions, seed, progress)
    boards = from_words("".join(question["board"] for question in exam).encode(), rules.rows, rules.columns)
    chosen = np.asarray(policy(boards.copy()))
    if chosen.shape != (len(exam),) or chosen.dtype.kind not in "iu":
        found = f"{chosen.dtype} of shape {chosen.shape}"
        raise ValueError(f"the policy must return one whole move number for each of {len(exam)} boards, not {found}")
    answers: list[tuple[Question, int]] = list(zip(exam, chosen.tolist(), strict=True))
    verdicts, exact = [], []
    for question, number in answers:
        is_on_board = 0 <= number < rules.move_count
        verdicts.append(question["verdicts"][number] if is_on_board else "failure")
        exact.append(None if question["tactical"] else is_on_board and question["exact"][number])
    is_doubtful = [verdict in ("unknown", "mistake") for verdict in verdicts]
    unrated = [place for place, question in enumerate(exam) if is_doubtful[place] and question["tactical"]]
    for place, verdict in zip(unrated, _rate(rules, [answers[place] for place in unrated]), strict=True):
        verdicts[place] = verdict
    wrong = [
        Mistake(board, list(question["moves"]), number, _best(question))
        for board, (question, number), verdict in zip(boards, answers, verdicts, strict=True)
        if verdict in ("mistake", "failure")
    ]
    counts = Counter(verdicts)
    return Grade(
        accuracy=_share(counts["sound"], len(exam) - counts["unknown"]),
        exact=_share(exact.count(True), len(exam) - exact.count(None)),
        positions=len(exam),
        sound=counts["sound"],
        mistakes=counts["mistake"],
        failures=counts["failure"],
        unknown=counts["unknown"],
        wrong=wrong,
    )


def _best(question: Question) -> list[int]:
    return [number for number, verdict in enumerate(question["verdicts"]) if verdict == "sound"]


def _share(part: int, whole: int) -> float:
    return part / whole if whole else float("nan")


@functools.lru_cache(maxsize=8)
def _exam(rules: Rules, count: int, seed: int, progress: bool | None) -> list[Question]:
    """It is kept on the disk too, as each checkpoint may be graded by a process of its own."""
    arguments = ["positions", *rules.arguments(), *flags(exam=True, answers=True, count=count, seed=seed)]
    name = hashlib.sha256(program().read_bytes() + repr(arguments).encode()).hexdigest()[:32]
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    file = Path(cache, "inarow", f"exam-{name}.json")
    # A file that is missing, or that another process is still writing, is no valid JSON.
    with contextlib.suppress(OSError, ValueError):
        return list(json.loads(file.read_bytes()))
    output, messages = run(arguments, lines=count, progress=progress)
    exam = [json.loads(line) for line in output.splitlines()]
    if not exam:
        raise EngineError(f"no position of this game could be proved, so there is no exam ({messages.strip()})")
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(exam))
    return exam


def _rate(rules: Rules, answers: list[tuple[Question, int]]) -> list[str]:
    """In gomoku there are too many moves to rate in advance, so `inarow grade` is given those that were played."""
    if not answers:
        return []
    with tempfile.TemporaryDirectory() as folder:
        suite, table = Path(folder, "suite.txt"), Path(folder, "answers.json")
        suite.write_text("".join(" ".join(map(str, question["moves"])) + "\n" for question, _ in answers))
        table.write_text(json.dumps([(question["moves"], number) for question, number in answers]))
        bot = shlex.join([sys.executable, "-m", "inarow._replay", str(table)])
        options = flags(suite=suite, notation="moves", json=True) + ["--move-ms=600000", "--start-ms=600000"]
        output, _ = run(["grade", *rules.arguments(), bot, *options], lines=1, progress=False)
    verdicts = {tuple(answer["moves"]): answer["verdict"] for answer in json.loads(output)["answers"]}
    return [verdicts.get(tuple(question["moves"]), "unknown") for question, _ in answers]
