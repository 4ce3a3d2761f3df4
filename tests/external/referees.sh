#!/usr/bin/env bash
# Other people's games pass `inarow conform`, and so do a referee and console games in Java and C. Needs `inarow` on the PATH.
set -euo pipefail
cd "$(dirname "$0")/referees"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

javac -d "$scratch" Referee.java
runs=$(inarow conform tictactoe "java -cp $scratch Referee" --json | grep -o '"runs":[0-9]*')
((${runs#*:} < 50))
echo "a referee in Java passes in ${runs#*:} starts"

javac -d "$scratch" Console.java
cc -w -DBUG=0 -o "$scratch/right" console.c
cc -w -DBUG=1 -o "$scratch/wrong" console.c
inarow conform tictactoe "java -cp $scratch Console" "$scratch/right" --console "{cell0}"
{ inarow conform tictactoe "$scratch/wrong" --console "{cell0}" || true; } | grep "^Failure 1 of 1: a win on a rising diagonal"

python3 -m venv "$scratch/python"
"$scratch/python/bin/pip" install --quiet --disable-pip-version-check numpy 'pettingzoo==1.28.*' pygame-ce
# Its games need none of the packages that its algorithms do.
"$scratch/python/bin/pip" install --quiet --disable-pip-version-check --no-deps open_spiel
for game in connect4 tictactoe; do
  inarow conform $game --compare status --timeout-ms 60000 \
    "openspiel=$scratch/python/bin/python adapter.py openspiel" "pettingzoo=$scratch/python/bin/python adapter.py pettingzoo"
done
