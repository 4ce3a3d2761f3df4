#!/usr/bin/env bash
# The arena on a file system without locks.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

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
