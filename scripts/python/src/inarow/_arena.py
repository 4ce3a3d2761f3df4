"""`inarow match`, `grade` and `diagnose`, with a function of this process as the bot named `policy`."""

import contextlib
import json
import secrets
import selectors
import shlex
import socket
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import require_function, word
from ._arrays import Boards, raise_first_flaw
from ._bot import Turn, split, turn_of
from ._process import flags, last_words, running
from ._rules import Rules, rules_of

Policy = Callable[[Boards], ArrayLike]
DAY_MS = 86_400_000
START_MS = 60_000
POLL_SECONDS = 0.02
MAX_LINE = 1 << 16


class Summary(dict[str, Any]):
    """The JSON of `inarow match`. The policy is the first of its `bots`."""

    @property
    def score(self) -> float:
        """The policy's share of the points."""
        return float(self["bots"][0]["score"])

    def __repr__(self) -> str:
        own, other = self["bots"]
        results = f"{own['wins']} won, {own['draws']} drawn, {own['losses']} lost, {own['forfeits']} of them forfeited"
        return f"<Summary against {other['name']}: {self.score:.1%}; {results}>"


class Diagnosis(dict[str, Any]):
    """The JSON of `inarow diagnose`. It prints as that command's text."""

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Each has a `kind`, a `text` and the `positions` that show it."""
        return list(self["findings"])

    @property
    def horizon(self) -> int | None:
        """How many moves ahead the policy sees without fail."""
        return None if self["horizon"] is None else int(self["horizon"])

    @property
    def unbeatable(self) -> bool | None:
        """None if no game has beaten it, but not all were tried."""
        return None if self["unbeatable"] is None else bool(self["unbeatable"])

    def __repr__(self) -> str:
        return str(self["text"]).rstrip()


def diagnose(
    policy: Policy,
    *,
    seed: int = 0,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
) -> Diagnosis:
    """Names the likely bug in `policy`. It gets a batch of one board for each position, and has no clock."""
    require_function(policy)
    rules = rules_of(game, columns, rows, connect)
    return Diagnosis(run_with(lambda turn: moves_of(policy, turn.board[None])[0], "diagnose", rules, flags(seed=seed)))


def match(
    policy: Policy,
    opponent: str,
    *,
    games: int = 100,
    openings: str | None = None,
    seed: int = 0,
    out: str | Path | None = None,
    game: str = "connect4",
    columns: int | None = None,
    rows: int | None = None,
    connect: int | None = None,
) -> Summary:
    """Plays `policy` against a level or any other bot. It gets a batch of one board for each move, and has no clock."""
    require_function(policy)
    options = flags(games=games, openings=openings, seed=seed, out=out and str(out))
    rules, bots = rules_of(game, columns, rows, connect), [word("opponent", opponent, "medium")]
    return Summary(
        run_with(lambda turn: moves_of(policy, turn.board[None])[0], "match", rules, [*options, "--", *bots])
    )


def moves_of(policy: Policy, boards: Boards) -> list[int]:
    chosen = np.asarray(policy(boards.copy()))
    if chosen.shape != (len(boards),) or chosen.dtype.kind not in "iu":
        found = f"{chosen.dtype} of shape {chosen.shape}"
        raise ValueError(f"the policy must return one whole move number for each of {len(boards)} boards, not {found}")
    return list(chosen.tolist())


def run_with(choose: Callable[[Turn], int], command: str, rules: Rules, rest: Sequence[str], text: bytes = b"") -> Any:
    """The command's JSON. `choose` runs in the caller's thread, so its exceptions and Ctrl-C end the arena."""
    key = secrets.token_hex()
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as reader:
        server.settimeout(POLL_SECONDS)
        script = str(Path(__file__).with_name("_relay.py"))
        relay = shlex.join([sys.executable, "-I", "-S", script, str(server.getsockname()[1])])
        options = flags(json=True, jobs=1, retries=0, move_ms=f"policy={DAY_MS}", start_ms=START_MS)
        arguments = [command, *rules.arguments(), f"policy={relay}", *options, *rest]
        with running(arguments, text, INAROW_RELAY_KEY=key) as (process, stderr):
            assert process.stdout
            output = reader.submit(process.stdout.read)
            _serve(server, key, choose, output.done)
            # For `diagnose`, status 1 only says that it has a finding.
            raise_first_flaw(last_words(process, stderr, may_fail_quietly=command == "diagnose"))
    return json.loads(output.result())


def _serve(server: socket.socket, key: str, choose: Callable[[Turn], int], is_done: Callable[[], bool]) -> None:
    """Answers every relay that connects. Any other program of this machine could, so a relay must know the key."""
    with contextlib.ExitStack() as stack, selectors.DefaultSelector() as selector:
        selector.register(server, selectors.EVENT_READ)
        while not is_done():
            for ready, _ in selector.select(POLL_SECONDS):
                if ready.data is None:
                    with contextlib.suppress(TimeoutError, ConnectionError):
                        relay = _Relay(stack.enter_context(server.accept()[0]), key)
                        selector.register(relay.connection, selectors.EVENT_READ, relay)
                elif not ready.data.answer(choose):
                    selector.unregister(ready.fileobj)
                    ready.data.connection.close()


class _Relay:
    def __init__(self, connection: socket.socket, key: str) -> None:
        self.connection = connection
        self._awaited_key: bytes | None = key.encode()
        self._unread = b""

    def answer(self, choose: Callable[[Turn], int]) -> bool:
        """Reads what has arrived, and answers each whole turn. Returns whether the relay goes on."""
        try:
            received = self.connection.recv(MAX_LINE)
        except ConnectionError:
            return False
        *lines, self._unread = (self._unread + received).split(b"\n")
        for line in lines:
            if self._awaited_key is None:
                reply = f"{choose(turn_of(split(line.decode())[1], 0))}\n".encode()
                with contextlib.suppress(ConnectionError):
                    self.connection.sendall(reply)
            elif secrets.compare_digest(line, self._awaited_key):
                self._awaited_key = None
            else:
                return False
        return bool(received) and len(self._unread) < MAX_LINE
