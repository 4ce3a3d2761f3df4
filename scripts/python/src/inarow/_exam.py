"""The exam of `inarow grade`, for a function of a batch of boards."""

import contextlib
import functools
import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from numpy.typing import ArrayLike

from ._arena import run_with
from ._arguments import require_function, whole
from ._arrays import Boards, drawing, to_lines
from ._bot import Turn
from ._forms import Layout, One, as_boards, require_boards
from ._policy import Policy, moves_of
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

    def __str__(self) -> str:
        side = "XO"[len(self.moves) % 2]
        return f"{drawing(self.board)}\n{side} played {self.move}. Sound: {', '.join(map(str, self.best)) or 'unknown'}"

    def __repr__(self) -> str:
        # In a list too, each board starts at the margin.
        return f"\n{self}"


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
    _ask: Callable[[], Any] = field(repr=False, compare=False)

    @functools.cached_property
    def json(self) -> dict[str, Any]:
        """All that `inarow grade --json` prints. The first use may have to run that, which does not call the policy."""
        return dict(self._ask()[0])

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `accuracy`."""
        share = self.json["accuracy"]
        return (share["low"], share["high"]) if share else (float("nan"), float("nan"))

    @property
    def by_phase(self) -> list[dict[str, Any]]:
        return list(self.json["by_phase"])

    @property
    def by_depth(self) -> list[dict[str, Any]]:
        return list(self.json["by_depth"])


def grade(
    policy: Policy,
    boards: ArrayLike | None = None,
    *,
    positions: int = 500,
    seed: int = 0,
    one: One | None = None,
    layout: Layout | None = None,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
    progress: bool | None = None,
) -> Grade:
    """Calls `policy` once with `boards`, or else with the exam's, as (N, rows, columns). It returns N move numbers."""
    require_function(policy)
    require_boards(boards, one, layout)
    rules, count, seed = rules_of(game, columns, rows, connect), whole("positions", positions), whole("seed", seed)
    exam = _exam(rules, count, seed, None if progress is None else bool(progress)) if boards is None else []
    if boards is None:
        cells = as_boards([question["board"] for question in exam], rules.size)
    else:
        cells = as_boards(boards, rules.size, one=one, layout=layout)
    if len(cells) == 0:
        raise ValueError("there is no board to grade")
    chosen = moves_of(policy, cells)
    options = flags(positions=count, seed=seed) if exam else flags(suite="-", notation="board")
    ask = functools.partial(_by_command, rules, cells, chosen, options)
    # In gomoku there are too many moves to rate in advance.
    if not exam or any(question["tactical"] for question in exam):
        return _from_json(ask())
    answers = list(zip(exam, chosen, strict=True))
    is_on_board = range(rules.move_count).__contains__
    verdicts = [question["verdicts"][number] if is_on_board(number) else "failure" for question, number in answers]
    exact = [is_on_board(number) and question["exact"][number] for question, number in answers]
    wrong = [
        Mistake(board, list(question["moves"]), number, _best(question))
        for board, (question, number), verdict in zip(cells, answers, verdicts, strict=True)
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
        _ask=ask,
    )


def _by_command(rules: Rules, boards: Boards, chosen: list[int], options: list[str]) -> tuple[Any, list[Mistake]]:
    """The JSON of `inarow grade` for these answers, and the wrong ones among them."""
    answers = {board.tobytes(): number for board, number in zip(boards, chosen, strict=True)}
    asked: dict[tuple[int, ...], tuple[Boards, int]] = {}

    def choose(turn: Turn) -> int:
        if turn.board.tobytes() not in answers:
            raise EngineError("the exam has changed since its boards were drawn")
        return asked.setdefault(tuple(turn.moves), (turn.board, answers[turn.board.tobytes()]))[1]

    report = run_with({"policy": choose}, "grade", rules, options, to_lines(boards))
    wrong = [(asked[tuple(it["moves"])], it) for it in report["answers"] if it["verdict"] in ("mistake", "failure")]
    return report, [Mistake(board, answer["moves"], number, answer["best"]) for (board, number), answer in wrong]


def _from_json(result: tuple[Any, list[Mistake]]) -> Grade:
    report, wrong = result
    accuracy, exact = (report[key]["share"] if report[key] else float("nan") for key in ("accuracy", "exact"))
    counts = {key: report[key] for key in ("positions", "sound", "mistakes", "failures", "unknown")}
    return Grade(accuracy=accuracy, exact=exact, **counts, wrong=wrong, _ask=functools.partial(tuple, result))


def _best(question: Question) -> list[int]:
    return [number for number, verdict in enumerate(question["verdicts"]) if verdict == "sound"]


def _share(part: int, total: int) -> float:
    return part / total if total else float("nan")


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
