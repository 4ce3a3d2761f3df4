"""Starting the program, so that it never outlives its caller."""

import functools
import importlib.metadata
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ._arguments import whole

PROGRESS_INTERVAL = 0.5


class EngineError(RuntimeError):
    """The program could not do its job, or has ended."""


@functools.cache
def program() -> Path:
    """The copy that was installed with this package, whatever is on the PATH."""
    files = importlib.metadata.files("inarow") or []
    listed = [Path(str(file.locate())) for file in files if file.name in ("inarow", "inarow.exe")]
    # `pip install --target` moves it after the list has been written.
    moved = [Path(__file__).parents[1] / "bin" / path.name for path in listed]
    for path in listed + moved:
        if path.is_file():
            return path
    raise EngineError("the program `inarow` is missing from this package; install the package again")


def start(
    arguments: Sequence[str], stdin: int | IO[bytes], stderr: IO[bytes] | None, **variables: str
) -> "subprocess.Popen[bytes]":
    # In a session of its own, or on Windows a process group, an engine survives a Ctrl-C that its caller catches.
    environment = {**os.environ, **variables, "INAROW_PARENT": str(os.getpid())}
    command = [str(program()), *arguments]
    return subprocess.Popen(
        command,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        try:
            pipe.close()
        except OSError:
            pass  # A command was still waiting to be sent.


def flags(**values: object) -> list[str]:
    """None and False are left out, and True is a flag with no value."""
    given = {key: value for key, value in values.items() if value is not None and value is not False}
    given = {key: value if isinstance(value, bool | str) else whole(key, value) for key, value in given.items()}
    names = {key: "--" + key.replace("_", "-") for key in given}
    return [names[key] if value is True else f"{names[key]}={value}" for key, value in given.items()]


@contextmanager
def running(
    arguments: Sequence[str], text: bytes, **variables: str
) -> Iterator[tuple["subprocess.Popen[bytes]", IO[bytes]]]:
    # Only stdout is a pipe, so no size of input or of messages can deadlock.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile("a+b") as stderr:
        stdin.write(text)
        stdin.seek(0)
        process = start(arguments, stdin, stderr, **variables)
        try:
            yield process, stderr
        finally:
            end(process)


def run(arguments: Sequence[str], text: bytes = b"", *, lines: int, progress: bool | None) -> tuple[bytes, str]:
    """Stdout and stderr of a subcommand that prints about `lines` lines. It is ended at the first bad line of `text`."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    chunks: list[bytes] = []
    done, shown, due = 0, "", time.monotonic() + PROGRESS_INTERVAL
    with running(arguments, text) as (process, stderr):
        assert process.stdout
        try:
            while chunk := os.read(process.stdout.fileno(), 1 << 20):
                chunks.append(chunk)
                done += chunk.count(b"\n")
                if time.monotonic() >= due:
                    due = time.monotonic() + PROGRESS_INTERVAL
                    if text and b"<stdin>:" in _content(stderr):
                        return b"", _content(stderr).decode(errors="replace")
                    if progress:
                        shown = f"inarow {arguments[0]}: {min(done, lines):,} of {lines:,}"
                        print(f"\r{shown}", end="", file=sys.stderr, flush=True)
        finally:
            if shown:
                print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
        return b"".join(chunks), last_words(process, stderr)


def last_words(process: "subprocess.Popen[bytes]", stderr: IO[bytes], *, may_fail_quietly: bool = False) -> str:
    """Waits for it, and returns its messages, unless it could not do its job."""
    status, messages = process.wait(), _content(stderr).decode(errors="replace")
    if status not in (0, 1) or (status == 1 and not messages and not may_fail_quietly):
        raise EngineError(messages.strip() or f"inarow ended with status {status}")
    return messages


def _content(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read(1 << 16)
