#!/usr/bin/env python3
"""Builds a release for this machine: an archive with the program and its manual, and a Python wheel.

It needs Rust and Python 3.11, and installs its tools under target/.

With --web it builds the files that are the same on every system: the npm package and the explorer. That needs npm, and
Rust's target wasm32-unknown-unknown.

With --publish it builds nothing, and makes a GitHub Release of all those files. That needs GitHub's `gh`.
"""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / "target/release-tools"
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
CHECKSUMS = "SHA256SUMS"
SYSTEM = platform.system().lower().replace("darwin", "macos")
PROGRAM = "inarow.exe" if SYSTEM == "windows" else "inarow"
WEB_FILES = [f"inarow-{VERSION}.tgz", f"inarow-{VERSION}-explorer.zip"]
# What the manual's commands and links name.
MANUAL = ["README.md", "PROTOCOL.md", "docs"]
MANUAL += [
    f"scripts/{name}" for name in ("bots", "clients", "examples", "referee", "class", "games", "adapters", "training")
]


def build_wheel(folder: Path) -> Path:
    """On Linux, Zig links against glibc 2.17, however new this machine's is."""
    venv.create(TOOLS, with_pip=True)
    scripts = TOOLS / ("Scripts" if SYSTEM == "windows" else "bin")
    tools, flags = ["maturin>=1.9,<2"], []
    if SYSTEM == "linux":
        tools, flags = [*tools, "ziglang==0.15.*"], ["--zig", "--compatibility", "manylinux2014"]
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", *tools], check=True)
    # maturin looks for Zig with the first Python on the PATH.
    environment = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    command = [str(scripts / "maturin"), "build", "--release", "--out", str(folder), *flags]
    subprocess.run(command, cwd=ROOT / "scripts/python", env=environment, check=True)
    return next(folder.glob("*.whl"))


def build_archive(wheel: Path, folder: Path) -> Path:
    """It holds the wheel's own program, so that both are one build."""
    content = folder / f"inarow-{VERSION}-{SYSTEM}-{platform.machine().lower()}"
    for name in MANUAL:
        (content / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, content / name, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        else:
            shutil.copy(ROOT / name, content / name)
    with zipfile.ZipFile(wheel) as files:
        (content / PROGRAM).write_bytes(files.read(f"inarow-{VERSION}.data/scripts/{PROGRAM}"))
    (content / PROGRAM).chmod(0o755)
    return Path(shutil.make_archive(str(content), "zip" if SYSTEM == "windows" else "gztar", folder, content.name))


def build(output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_wheel(Path(scratch))
        for file in (build_archive(wheel, Path(scratch)), wheel):
            print(shutil.copy(file, output))


def build_web(output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    package, npm = ROOT / "scripts/js", shutil.which("npm") or sys.exit("--web needs npm")
    with tempfile.TemporaryDirectory() as scratch:
        explorer = Path(scratch, f"inarow-{VERSION}-explorer")
        for words in (["install"], ["pack", f"--pack-destination={output}"], ["run", "explorer", str(explorer)]):
            subprocess.run([npm, "--silent", *words], cwd=package, stdout=subprocess.DEVNULL, check=True)
        shutil.make_archive(str(output / explorer.name), "zip", scratch, explorer.name)
    print(*(output / name for name in WEB_FILES), sep="\n")


def publish(folder: Path, tag: str) -> None:
    files = sorted(file for file in folder.glob("*") if file.name != CHECKSUMS)
    native = [file for file in files if file.name not in WEB_FILES]
    if strays := [file.name for file in native if not file.name.startswith(f"inarow-{VERSION}-")]:
        sys.exit(f"{strays[0]} is no file of version {VERSION}, so nothing is published")
    wheels = [file for file in files if file.suffix == ".whl"]
    if not wheels or 2 * len(wheels) != len(native):
        sys.exit(f"{folder} must hold an archive and a wheel for each system, so nothing is published")
    if missing := [name for name in WEB_FILES if not (folder / name).is_file()]:
        sys.exit(f"{folder} lacks {missing[0]}, which --web builds, so nothing is published")
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / CHECKSUMS).write_text("".join(lines), newline="\n")
    notes = f"docs/changelog.md, in each archive, says what an upgrade changes. {CHECKSUMS} has the files' checksums."
    command = ["gh", "release", "create", tag, "--verify-tag", "--title", f"inarow {VERSION}", "--notes", notes]
    sys.exit(subprocess.run([*command, *files, folder / CHECKSUMS], check=False).returncode)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "target/dist", help="default: target/dist")
    parser.add_argument("--tag", default=f"v{VERSION}", help="stop unless this tag names the crate's version")
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--web", action="store_true", help="build the npm package and the explorer")
    job.add_argument("--publish", action="store_true", help="publish the folder's files under that tag")
    arguments = parser.parse_args()
    if arguments.tag != f"v{VERSION}":
        sys.exit(f"the tag is {arguments.tag}, but the version in Cargo.toml is {VERSION}")
    if arguments.publish:
        publish(arguments.folder, arguments.tag)
    elif arguments.web:
        build_web(arguments.folder.resolve())
    else:
        build(arguments.folder)


if __name__ == "__main__":
    main()
