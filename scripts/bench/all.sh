#!/usr/bin/env bash
# Measures every figure in docs/performance.md, in about twenty minutes of an otherwise idle machine.
# Usage: all.sh FOLDER, where FOLDER holds Pascal Pons's test sets; solver.py lists their names.
# Needs Python, Node.js, a C compiler, GNU time and Chromium, and installs the peers under target/.
set -euo pipefail
positions=$(realpath "${1:?name the folder of the test sets}")
cd "$(dirname "$0")/../.."

tools=$PWD/target/bench-tools
cargo build --quiet --release
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check -r scripts/bench/requirements.txt
npm install --silent --no-save --prefix "$tools" playwright-core@1
export NODE_PATH=$tools/node_modules

"$tools/bin/python" scripts/bench/referee.py
"$tools/bin/python" scripts/bench/solver.py "$positions"
"$tools/bin/python" scripts/bench/arena.py
"$tools/bin/python" scripts/bench/scale.py
