#!/usr/bin/env bash
# `cargo install` works from a git URL and from the package archive, and the result needs no other file.
set -euo pipefail
cd "$(dirname "$0")/../.."
project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$scratch"
cd "$scratch"
tar -xzf package/inarow-*.crate
cp "$project/tests/fixtures/agents/none.py" .

# The two builds share their dependencies.
export CARGO_TARGET_DIR=$project/target/install
cargo install --quiet --root from-git --git "file://$project"
cargo install --quiet --root from-archive --locked --path inarow-*/
rm -r inarow-*/

for root in from-git from-archive; do
  inarow=$root/bin/inarow
  [[ $(echo - | $inarow solve) == "- 1" ]]
  $inarow match connect4 connectx:none.py random --games 2 --move-ms 10000 --out $root/record >/dev/null
  $inarow report $root/record --html $root/page >/dev/null
  grep -q "function createBoard" $root/page
  echo "installed $root: ok"
done
