#!/usr/bin/env bash
# Measures every figure in docs/performance.md, in about an hour of an otherwise idle machine.
# Usage: all.sh FOLDER [COMMIT], where FOLDER holds the sets of positions; solver.py and gomoku.py have their names.
# With COMMIT, the searches are also compared with that commit's.
# Needs Python, Node.js, a C compiler, GNU time and Chromium, and installs the peers under target/.
set -euo pipefail
positions=$(realpath "${1:?name the folder of the test sets}")
cd "$(dirname "$0")/../.."

tools=$PWD/target/bench-tools
cargo build --quiet --release
baseline=()
if [[ -n ${2-} ]]; then
  source=$PWD/target/baseline/$(git rev-parse --verify "$2^{commit}")
  mkdir -p "$source"
  git archive "$2" | tar -x -C "$source"
  cargo build --quiet --release --manifest-path "$source/Cargo.toml"
  baseline=("$source/target/release/inarow")
fi
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check -r scripts/bench/requirements.txt ./scripts/python
npm install --silent --no-save --prefix "$tools" playwright-core@1
cargo install --quiet --locked --root "$tools" figrid-board@1.2.0 --bin pbrain-figrid --features embed-weights,codebook-eval
# Bots get this Python, and not a launcher in front of one.
export PATH=$tools/bin:$PATH NODE_PATH=$tools/node_modules

"$tools/bin/python" scripts/bench/protocol.py
"$tools/bin/python" scripts/bench/conform.py
"$tools/bin/python" scripts/bench/solver.py "$positions" "${baseline[@]}"
for program in "${baseline[@]}"; do "$tools/bin/python" scripts/bench/waits.py "$positions" "$program"; done
"$tools/bin/python" scripts/bench/book.py
node scripts/js/build.mjs
node scripts/bench/javascript.mjs "$positions"/{middle-medium,begin-medium,begin-hard}.txt
"$tools/bin/python" scripts/bench/gomoku.py "$positions" "$tools/bin/pbrain-figrid" "${baseline[@]}"
"$tools/bin/python" scripts/bench/batches.py
"$tools/bin/python" scripts/bench/training.py
"$tools/bin/python" scripts/bench/arena.py
"$tools/bin/python" scripts/bench/diagnose.py
"$tools/bin/python" scripts/bench/explore.py
"$tools/bin/python" scripts/bench/scale.py
"$tools/bin/python" scripts/bench/levels.py
