"""`inarow match`, `grade` and `diagnose`, with functions of this process as bots."""

import contextlib
import json
import secrets
import selectors
import shlex
import socket
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ._arguments import described, require_function, whole, word
from ._arrays import raise_first_flaw
from ._bot import Turn, split, turn_of
from ._pairing import play_ahead
from ._policy import Policy, moves_of
from ._process import flags, last_words, running
from ._rules import Rules, rules_of

Choose = Callable[[Turn], int]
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
        forfeits = f"; {other['name']} forfeited {other['forfeits']}" if other["forfeits"] else ""
        return "\n".join(
            [f"<Summary against {other['name']}: {self.score:.1%}; {results}{forfeits}>", *self["warnings"]]
        )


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
    return Diagnosis(run_with({"policy": _one_by_one(policy)}, "diagnose", rules, flags(seed=seed)))


def match(
    policy: Policy,
    opponent: str | Policy,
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
    """Plays `policy` against a level, any other bot, or a second policy. A policy has no clock.

    Two policies get their boards in batches. Against a bot, the policy gets a batch of one board for each move.
    """
    require_function(policy)
    options = flags(games=games, openings=openings, seed=seed, out=out and str(out))
    rules = rules_of(game, columns, rows, connect)
    if isinstance(opponent, str):
        return Summary(run_with({"policy": _one_by_one(policy)}, "match", rules, [*options, "--", opponent]))
    if not callable(opponent):
        raise TypeError(f"`opponent` must be a function, or a string such as 'medium', not {described(opponent)}")
    if whole("games", games) < 1:
        raise ValueError(f"`games` must be at least 1, not {games}")
    source = "none" if openings is None else word("openings", openings, "random:2")
    first, second = play_ahead([policy, opponent], rules, games, source, seed)
    return Summary(run_with({"policy": first, "opponent": second}, "match", rules, options))


def _one_by_one(policy: Policy) -> Choose:
    return lambda turn: moves_of(policy, turn.board[None])[0]


def run_with(bots: Mapping[str, Choose], command: str, rules: Rules, rest: Sequence[str], text: bytes = b"") -> Any:
    """The command's JSON. The `bots` run in the caller's thread, so their exceptions and Ctrl-C end the arena."""
    key = secrets.token_hex()
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as reader:
        server.settimeout(POLL_SECONDS)
        script = str(Path(__file__).with_name("_relay.py"))
        relay = shlex.join([sys.executable, "-I", "-S", script, str(server.getsockname()[1])])
        specs = [part for name in bots for part in (f"{name}={relay} {name}", f"--move-ms={name}={DAY_MS}")]
        options = flags(json=True, jobs=1, retries=0, start_ms=START_MS)
        arguments = [command, *rules.arguments(), *specs, *options, *rest]
        with running(arguments, text, INAROW_RELAY_KEY=key) as (process, stderr):
            assert process.stdout
            output = reader.submit(process.stdout.read)
            _serve(server, key, bots, output.done)
            # For `diagnose`, status 1 only says that it has a finding.
            raise_first_flaw(last_words(process, stderr, may_fail_quietly=command == "diagnose"))
    return json.loads(output.result())


def _serve(server: socket.socket, key: str, bots: Mapping[str, Choose], is_done: Callable[[], bool]) -> None:
    """Answers every relay that connects. Any other program of this machine could, so a relay must know the key."""
    with contextlib.ExitStack() as stack, selectors.DefaultSelector() as selector:
        selector.register(server, selectors.EVENT_READ)
        while not is_done():
            for ready, _ in selector.select(POLL_SECONDS):
                if ready.data is None:
                    with contextlib.suppress(TimeoutError, ConnectionError):
                        relay = _Relay(stack.enter_context(server.accept()[0]), key)
                        selector.register(relay.connection, selectors.EVENT_READ, relay)
                elif not ready.data.answer(bots):
                    selector.unregister(ready.fileobj)
                    ready.data.connection.close()


class _Relay:
    def __init__(self, connection: socket.socket, key: str) -> None:
        self.connection = connection
        self._awaited_key: bytes | None = key.encode()
        self._unread = b""

    def answer(self, bots: Mapping[str, Choose]) -> bool:
        """Reads what has arrived, and answers each whole turn. Returns whether the relay goes on."""
        try:
            received = self.connection.recv(MAX_LINE)
        except ConnectionError:
            return False
        *lines, self._unread = (self._unread + received).split(b"\n")
        for line in lines:
            if self._awaited_key is None:
                name, turn = line.decode().split(maxsplit=1)
                reply = f"{bots[name](turn_of(split(turn)[1], 0))}\n".encode()
                with contextlib.suppress(ConnectionError):
                    self.connection.sendall(reply)
            elif secrets.compare_digest(line, self._awaited_key):
                self._awaited_key = None
            else:
                return False
        return bool(received) and len(self._unread) < MAX_LINE
