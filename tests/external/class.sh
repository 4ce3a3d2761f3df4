#!/usr/bin/env bash
# The commands of docs/class.md, on a small class in several languages. Needs `inarow` on the PATH.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
starter=$project/scripts/bots/starter
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p subs/{"Zoë Müller",node,shell,java,jar,compiled,crashes,hoards,empty,=two} late/{python,crashes-2}
{
  echo 'import os'
  echo 'assert open("data.txt").read() == "mine" and "SECRET" not in os.environ'
  echo "assert not os.path.exists('$scratch') and not os.access('.', os.W_OK)"
  cat <<'END'
import multiprocessing
multiprocessing.Lock()
def takes(folder, megabytes):
    try:
        with open(f"{folder}/hoard", "wb") as file:
            file.write(bytes(megabytes << 20))
    except OSError:
        return False
    finally:
        os.path.exists(f"{folder}/hoard") and os.remove(f"{folder}/hoard")
    return True
assert takes("/tmp", 1) and takes("/dev/shm", 1) and not takes("/tmp", 60) and not takes("/dev/shm", 20)
assert not takes("/", 1) and not takes("/dev", 1) and not takes("/dev/pts", 1)
assert os.system("unshare --user true 2>/dev/null") != 0
END
  cat "$starter.py"
} >"subs/Zoë Müller/bot.py"
printf mine >"subs/Zoë Müller/data.txt"
cp "$starter.mjs" subs/node/main.mjs
cp "$starter.sh" subs/shell/bot.sh
cp "$starter.py" late/python/main.py
cp "$starter.py" late/crashes-2/bot.py
cp "$project/scripts/bots/Starter.java" subs/java/Main.java
javac -Xlint:all -Werror -d classes "$project/scripts/bots/Starter.java"
jar --create --file subs/jar/bot.jar --main-class Starter -C classes .
cc -o subs/compiled/bot "$starter.c"
sed 's/random.choice(/{}["no such key"] + &/' "$starter.py" >subs/crashes/bot.py
sed 's/^import sys/&; hoard = b"x" * 700_000_000/' "$starter.py" >subs/hoards/bot.py
touch subs/=two/{bot,main}.py

# shellcheck disable=SC2016
sed -n '/^```sh class/,/^```$/{/^```/!p}' "$project/docs/class.md" >manual.sh
SECRET=1 sh -e manual.sh >summary
# shellcheck disable=SC2016
{
  sed -n '/^sandbox="/,/"$/p' "$project/docs/class.md"
  sed -n '/^```sh student/,/^```$/{/^```/!p}' "$project/docs/class.md"
} >student.sh
(cd "subs/Zoë Müller" && sh -e ../../student.sh) | grep -c '^9 passed, 0 failed'
{ (cd subs/hoards && sh -e ../../student.sh) || true; } | grep -c '500 MB are allowed'
python3 - <<'END' || { cat summary; exit 1; }
import csv
from pathlib import Path

rows = {row["name"]: row for row in csv.DictReader(open("ratings.csv", encoding="utf-8-sig"))}
assert {name for name, row in rows.items() if row["left_out"]} == {"empty", "'=two"}, rows
assert {name for name, row in rows.items() if row["forfeits"] != "0"} == {"crashes", "hoards"}, rows
assert len(rows) == 14 and float(rows["random"]["elo"]) == 0 and rows["python"]["elo"] and rows["crashes-2"]["elo"]
assert len(list(csv.DictReader(open("mistakes.csv", encoding="utf-8-sig")))) == 12
for name, words in {"crashes": "KeyError", "hoards": "500 MB", "empty": "has no program", "Zoë Müller": "Zoë"}.items():
    assert all(words in Path(f"feedback/{name}.{kind}").read_text() for kind in ("txt", "html")), name
for name, words in {"crashes": "KeyError", "compiled": "at random"}.items():
    assert words in Path(f"feedback/{name}-bugs.txt").read_text(), name
for name in ("node", "crashes-2"):
    assert all("KeyError" not in Path(f"feedback/{name}.{kind}").read_text() for kind in ("txt", "html")), name
END
echo "a mixed class gets its marks and feedback"
