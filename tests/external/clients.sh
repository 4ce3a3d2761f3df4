#!/usr/bin/env bash
# Each example client, and the one that opens PROTOCOL.md, plays a whole game. Needs `inarow` on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cc -std=c11 -Wall -Wextra -Werror scripts/clients/client.c -o "$scratch/client"
awk '/^```$/ && copying { exit } copying; /^```python/ { copying = 1 }' PROTOCOL.md >"$scratch/manual.py"

for client in scripts/clients/client.{py,mjs,sh} "$scratch/client" "python3 $scratch/manual.py"; do
  read -ra command <<<"$client"
  result=$(timeout 60 "${command[@]}" | tail -n 1)
  echo "${client##*/}: $result"
  [[ $result =~ ^(BOT\ [12]\ WON|DRAW)$ ]] || exit 1
done
