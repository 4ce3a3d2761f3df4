#!/usr/bin/env python3
"""Unpacks and builds a class's submissions, so that inarow can run each as a folder: a bot, a referee or a console game.

Each student gets TARGET/NAME, with their files in `submission`, the tools' output in `build.log`, and a script `run`.
"""

import argparse
import shlex
import shutil
import sys
from pathlib import Path

from building import Builder, BuildError
from unpacking import UnpackError, students, unpack


def printable(text: str) -> str:
    """A student's text must not steer the terminal."""
    return "".join(symbol if symbol.isprintable() else ascii(symbol)[1:-1] for symbol in text)


def prepare(files: dict[str, Path], folder: Path, added: list[Path]) -> tuple[bool, str]:
    """Whether it can run, and how it was built or why it was not."""
    try:
        unpack(files, folder / "submission")
        for file in added:
            shutil.copy(file, folder / "submission")
        program = Builder(folder).build()
        home = shlex.quote(str(program.home.relative_to(folder)))
        is_ready, words, script = True, program.description, f"cd {home} && exec {program.command}"
    except (BuildError, UnpackError, OSError) as error:
        # So the cause also reaches the student's feedback.
        is_ready, words = False, printable(str(error))
        script = f"printf '%s\\n' {shlex.quote(f'it was not built: {words}')} >&2; exit 1"
    folder.mkdir(exist_ok=True)
    (folder / "run").write_text(f'#!/bin/sh\ncd "$(dirname "$0")" && top=$PWD\n{script}\n', errors="surrogateescape")
    (folder / "run").chmod(0o755)
    return is_ready, words


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("download", type=Path, help="a folder with an archive, a folder or a file for each student")
    parser.add_argument("target", type=Path, help="where the folders go; one that is there already is left as it is")
    parser.add_argument("--add", type=Path, action="append", default=[], metavar="FILE", help="give this file to all")
    arguments = parser.parse_args()
    download, target = arguments.download.resolve(), arguments.target.resolve()
    if not download.is_dir() or not (found := students(download)):
        parser.error(f"{arguments.download} is no folder with submissions")
    if target.is_relative_to(download):
        parser.error(f"{arguments.target} must be outside {arguments.download}")
    for file in arguments.add:
        if not file.is_file():
            parser.error(f"{file} is no file")
    target.mkdir(parents=True, exist_ok=True)
    counts = {"ok": 0, "FAILED": 0, "kept": 0}
    for name, files in found.items():
        label, words = "kept", "it is there already; delete its folder to build it again"
        if not (target / name).exists():
            # An interrupted run must not leave a folder that looks finished.
            unfinished = target / f".{name}.unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            is_ready, words = prepare(files, unfinished, arguments.add)
            unfinished.rename(target / name)
            label = "ok" if is_ready else "FAILED"
        counts[label] += 1
        print(f"{label:<8}{printable(name)}: {printable(words)}", flush=True)
    print(f"{counts['ok']} ready, {counts['FAILED']} failed, {counts['kept']} kept")
    return 1 if counts["FAILED"] else 0


if __name__ == "__main__":
    sys.exit(main())
