#!/usr/bin/env bash
# A match in shards under GNU parallel gives the summary of the same match in one piece.
set -euo pipefail
bots=$(realpath "$(dirname "$0")/../../scripts/bots")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

match=(inarow match connect4 "$bots/starter.py" "$bots/starter.sh" easy --games 41 --openings random:3 --move-ms 10000)
untimed() { sed -E 's/"(mean_ms|max_ms|cpu_ms|peak_mb)":[^,]*,//g'; }

"${match[@]}" --json | untimed >whole
parallel --will-cite --quote "${match[@]}" --resume --jobs 1 --shard '{}/4' --out 'shard-{}.jsonl' ::: 1 2 3 4 >/dev/null
inarow report shard-*.jsonl --json | untimed >merged
grep -q '"games":123,' whole
cmp whole merged
echo "four shards merge into the whole match"
