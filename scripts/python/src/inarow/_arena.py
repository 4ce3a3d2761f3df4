"""`inarow match` and `inarow grade`, with a function of this process as the bot named `policy`."""

import contextlib
import json
import secrets
import shlex
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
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
            while not output.done():
                for turn, bot in _turns(server, key):
                    bot.sendall(f"{choose(turn)}\n".encode())
            raise_first_flaw(last_words(process, stderr))
    return json.loads(output.result())


def _turns(server: socket.socket, key: str) -> Iterator[tuple[Turn, socket.socket]]:
    """Those of the next relay, if one connects soon. Any other program of this machine could, so it must know the key."""
    with contextlib.suppress(TimeoutError, ConnectionError), server.accept()[0] as bot, bot.makefile("rb") as lines:
        bot.settimeout(START_MS / 1000)
        if secrets.compare_digest(lines.readline(len(key) + 1).strip(), key.encode()):
            bot.settimeout(None)
            for line in lines:
                yield turn_of(split(line.decode())[1], 0), bot
