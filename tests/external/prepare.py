"""scripts/class/prepare.py, on submissions as students pack them. Needs `inarow` on the PATH."""

import csv
import io
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
MANUAL = (PROJECT / "docs/class.md").read_text()
PYTHON, NODE, C, RUST, JAVA = (
    (PROJECT / "scripts/bots" / name).read_text()
    for name in ("starter.py", "starter.mjs", "starter.c", "starter.rs", "Starter.java")
)
C_PLUS_PLUS = """#include <iostream>
#include "pick.h"
int main() {
    for (std::string line; std::getline(std::cin, line);) {
        if (line.starts_with("hello")) std::cout << "ready" << std::endl;
        if (line.starts_with("turn")) std::cout << "move " << pick(line) << std::endl;
    }
}"""
PICK = {
    "include/pick.h": "#include <string>\nchar pick(const std::string&);",
    "src/pick.cpp": '#include "pick.h"\nchar pick(const std::string& line) { return line[line.find("legal=") + 6]; }',
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


DOWNLOAD = {
    "ann.zip": zipped({"hw 3/player (1).py": PYTHON, "hw 3/player - Copy.py": "", "__MACOSX/hw 3/._player.py": "\0"}),
    "bob.zip": zipped({"final.zip": zipped({"a\\b\\my bot.c": C.replace("\n", "\r\n")})}),
    "cy_12_assignsubmission_file/c4.zip": zipped(
        {
            "c4/src/main/java/edu/c4/Starter.java": ("package edu.c4; // é\n" + JAVA + "class Use { Board b; }").encode(
                "latin-1"
            ),
            "c4/src/main/java/edu/c4/Board.java": "package edu.c4;\nclass Board { public static void main(String[] a) {} }",
            "c4/src/test/java/BoardTest.java": "import org.junit.Test;",
        }
    ),
    "dee_LATE_12_345_Starter-1.java": JAVA,
    "eve.tar.gz": tarred({"bot/play.mjs": NODE, "../escaped.txt": "", "bot/node_modules/x/index.js": ""}),
    "fay.zip": zipped({**PICK, "src/main.cpp": C_PLUS_PLUS, "cmake-build-debug/id.cpp": "int main() {}"}),
    "gus.zip": zipped(
        {
            "Makefile": "player: game.c\n\tcc -DWORD=ready -o player game.c\n",
            "game.c": "#ifndef WORD\n#error built without the Makefile\n#endif\n" + C,
            "player": b"\xcf\xfa\xed\xfe",
        }
    ),
    "hal.zip": zipped(
        {"c4/Cargo.toml": '[package]\nname = "c4"\nversion = "0.1.0"\nedition = "2021"', "c4/src/main.rs": RUST}
    ),
    "it's $(ida).py": PYTHON,
    "bad-c.zip": zipped({"bot.c": "int main() { return x; }"}),
    "bad-java.zip": zipped({"Main.java": "class Main { public static void main( }"}),
    "bad-python.py": "def f(:",
    "bad-two.zip": zipped({"a.py": PYTHON, "b.py": PYTHON}),
    "bad-word.zip": zipped({"\x1b[2Jreport.docx": ""}),
    "bad-zip.zip": b"PK",
}
FAILURES = {
    "bad-c": r"bot.c:1:\d+: error: .*x.* undeclared",
    "bad-java": "^Main.java:1: error: ",
    "bad-python": "SyntaxError",
    "bad-two": "several programs: a.py, b.py",
    "bad-word": r"no program was found; it holds \\x1b\[2Jreport.docx",
    "bad-zip": "cannot be unpacked",
}


def block(kind):
    return MANUAL.split(f"```{kind}\n")[1].split("```")[0]


def shell(commands, status):
    ran = subprocess.run(["sh", "-ec", commands], cwd=folder, capture_output=True, text=True, check=False)
    assert ran.returncode == status, ran
    return ran.stdout


def save(files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "scripts").symlink_to(PROJECT / "scripts")
    save({f"download/{name}": content for name, content in DOWNLOAD.items()})
    lines = shell(block("sh prepare"), 1).splitlines()
    failed = dict(line[8:].split(": ", 1) for line in lines if line.startswith("FAILED"))
    assert failed.keys() == FAILURES.keys() and lines[-1] == "9 ready, 6 failed, 0 kept", lines
    assert all(re.search(FAILURES[name], cause) for name, cause in failed.items()), failed
    assert not list(folder.rglob("escaped.txt"))
    assert shell(block("sh prepare"), 0).endswith("0 ready, 0 failed, 15 kept\n")
    assert "undeclared" in shell("inarow check connect4 subs/bad-c/", 1)

    save({"aliases.txt": "ann otter\n"})
    match = "inarow match connect4 random subs/*/ --gauntlet --games 2 --move-ms 10000 --require no-forfeits --csv"
    rows = csv.DictReader(io.StringIO(shell(f"rm -r subs/bad-*\n{block('sh aliases')}{match}", 0)))
    names = {row["name"] for row in rows}
    assert len(names) == 10 and {"otter", "cy", "dee"} < names, names

    # A function alone, with the teacher's main.py, and a referee.
    referee = {name: (PROJECT / "scripts/referee" / name).read_text() for name in ("referee.py", "rules.py")}
    save(
        {"functions/jo/player.py": "def get_move(board): return board[0].index(0)", "referees/kim.zip": zipped(referee)}
    )
    save({"main.py": block("python file=main.py")})
    prepare = f"{sys.executable} scripts/class/prepare.py"
    shell(f"{prepare} functions more --add main.py; inarow check connect4 more/jo/ --move-ms 10000", 0)
    assert "ok      the first moves" in shell(
        f"{prepare} referees more; inarow conform connect4 more/kim/ --games 0", 1
    )
print("submissions start as they are downloaded")
