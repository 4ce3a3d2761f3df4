"""From what a course's site hands out to a plain folder for each student."""

import re
import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path

ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
# Moodle names a folder `NAME_123_assignsubmission_file`, and Canvas a file `NAME_123_456_FILE`.
WITH_NUMBERS = re.compile(r"(.+?)_(?:LATE_)?\d+_(?:assignsubmission.*|\d+_(.+))")
MAX_BYTES = 500_000_000
MAX_NESTING = 3


class UnpackError(Exception):
    pass


def is_stray(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_stray(path.name))


def students(download: Path) -> dict[str, dict[str, Path]]:
    """Each student's files, under the names that the student gave them."""
    found: dict[str, dict[str, Path]] = {}
    for path in entries(download):
        match = WITH_NUMBERS.fullmatch(path.name)
        stem = path.name if path.is_dir() else ARCHIVE.sub("", path.name) if ARCHIVE.search(path.name) else path.stem
        files = found.setdefault(match[1] if match else stem, {})
        own = match and match[2]
        files[own if own and own not in files else path.name] = path
    return found


def extract(archive: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    try:
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                require_small(sum(member.file_size for member in zipped.infolist()))
                for member in zipped.infolist():
                    # Some tools of Windows write its own separator.
                    member.filename = member.filename.replace("\\", "/")
                    zipped.extract(member, folder)
        else:
            with tarfile.open(archive) as packed:
                members = [member for member in packed if member.isfile() and is_inside(folder, member.name)]
                require_small(sum(member.size for member in members))
                for file in members:
                    packed.extract(file, folder, set_attrs=False)
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError) as error:
        cause = "it is damaged, or is no such archive" if isinstance(error, tarfile.ReadError) else error
        raise UnpackError(f"{archive.name} cannot be unpacked: {cause}") from error


def is_inside(folder: Path, name: str) -> bool:
    return (folder / name).resolve().is_relative_to(folder.resolve())


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise UnpackError(f"an archive holds more than {MAX_BYTES // 1_000_000} MB")


def unpack(files: dict[str, Path], submission: Path) -> None:
    """Archives within archives too. Folders that only wrap another one are left out."""
    work = submission.with_name("unpacking")
    work.mkdir(parents=True)
    for name, path in files.items():
        if path.is_dir():
            shutil.copytree(path, work / name, symlinks=True)
        else:
            shutil.copyfile(path, work / name)
    root = work
    for _ in range(MAX_NESTING):
        archives = [path for path in root.rglob("*") if ARCHIVE.search(path.name) and path.is_file()]
        for archive in archives:
            if not any(is_stray(part) for part in archive.relative_to(root).parts):
                extract(archive, archive.with_name(archive.name + ".files"))
                archive.unlink()
    while len(inside := entries(root)) == 1 and inside[0].is_dir() and not inside[0].is_symlink():
        root = inside[0]
    root.rename(submission)
    shutil.rmtree(work, ignore_errors=True)
