#!/usr/bin/env bash
# The `cargo package` archive holds every file that the binary embeds, and an installed copy needs no others.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$scratch"
tar -xzf "$scratch"/package/inarow-*.crate -C "$scratch"
diff -r src "$scratch"/inarow-*/src

cp "$(command -v inarow)" tests/fixtures/agents/none.py "$scratch"
cd "$scratch"
[[ $(echo - | ./inarow solve) == "- 1" ]]
./inarow match connect4 connectx:none.py random --games 2 --move-ms 10000 --out record >/dev/null
./inarow report record --html page >/dev/null
grep -q "function drawBoard" page
echo "the archive is whole, and the binary stands alone"
