#!/usr/bin/env bash
# Each example bot passes `inarow check` and plays a match without a forfeit. Needs `inarow` on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cc -std=c11 -Wall -Wextra -Werror scripts/bots/starter.c -o "$scratch/c"
clippy-driver -D warnings scripts/bots/starter.rs -o "$scratch/rust"

for bot in scripts/bots/starter.{py,mjs,sh} "$scratch"/{c,rust} scripts/bots/search.py; do
  for game in tictactoe connect4; do
    inarow check "$game" "$bot" --move-ms 10000 >"$scratch/check" || { cat "$scratch/check"; exit 1; }
    summary=$(inarow match "$game" "$bot" random --games 10 --move-ms 10000 --json)
    [[ $summary == *'"games":10,'*'"forfeits":[],'* ]] || { echo "$summary"; exit 1; }
  done
  echo "${bot##*/}: ok"
done

inarow match connect4 "scripts/bots/search.py 4" easy --sprt 0,200 --move-ms 10000 | grep "H1 accepted"

codingame=("python3 tests/external/bots/codingame.py" random --wrap scripts/adapters/codingame.py --move-ms 10000)
inarow match connect4 --columns 9 --rows 7 "${codingame[@]}" --games 20 --require no-forfeits >/dev/null
inarow match connect4 "${codingame[@]}" --games 1 | grep -c -e "--columns 9 --rows 7"
echo "a bot for CodinGame plays through its adapter"

# Sound bots that suspension can harm: one holds SQLite's lock as it waits, and one does not retry `epoll_wait`.
project=$PWD
cd "$scratch"
cc -Wall -Werror "$project/tests/external/bots/no-retry.c" -o no-retry
learner="python3 '$project/tests/external/bots/shares-a-lock.py'"
for flags in --jobs=1 --fair; do
  sound=(--games 2 --move-ms 10000 --require no-forfeits "$flags")
  inarow match connect4 "a=$learner" "b=$learner" "${sound[@]}" >/dev/null
  inarow match connect4 ./no-retry hard --move-ms hard=50 "${sound[@]}" >/dev/null
done
echo "waiting bots are not harmed"

# A bot that hangs at the lowest priority is not taken for starved, although other work does take its core.
core=$(sed -n 's/^Cpus_allowed_list:.\([0-9]*\).*/\1/p' /proc/self/status)
taskset -c "$core" timeout 60 sh -c 'while :; do :; done' &
status=0
taskset -c "$core" inarow match connect4 "python3 '$project/tests/external/bots/hangs-once.py'" random --games 1 \
  --require no-forfeits >summary 2>&1 || status=$?
kill $!
[[ $status == 1 && $(<summary) == *"lowered its own priority"* ]] || { cat summary; exit 1; }
echo "a bot that gave up the CPU forfeits"
