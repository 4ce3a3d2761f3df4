#!/usr/bin/env bash
# The arena in the manual's sandbox, and on a file system without locks.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

{
  echo 'import os'
  echo 'assert "SECRET" not in os.environ and not os.path.exists("/etc")'
  cat "$project/scripts/bots/starter.py"
} >bot.py
# shellcheck disable=SC2016
recipe=$(sed -n '/^```sh sandbox/,/^```$/{/^```/!p}' "$project/docs/fairness.md")
for flags in "--jobs 4" "--fair --memory-mb 200"; do
  summary=$(SECRET=1 sh -c "$recipe $flags --games 200 --move-ms 10000 --json")
  [[ $summary == *'"games":200,'*'"forfeits":[],'* ]] || { echo "$summary"; exit 1; }
done
echo "a sandboxed bot plays on several jobs"

cc -shared -fPIC -x c -o no-locks.so - <<'EOF'
#include <errno.h>
int flock(int file, int operation) { errno = ENOLCK; return -1; }
EOF
for games in 2 4; do
  LD_PRELOAD=$PWD/no-locks.so inarow match c4 easy random --games $games --out record --resume 2>warning >/dev/null
  grep -q "record: it cannot be locked" warning
done
[[ $(wc -l <record) == 5 ]]
echo "a match goes on without locks"
