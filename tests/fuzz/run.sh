#!/usr/bin/env bash
# Usage: run.sh TARGET [SECONDS], where TARGET is a folder under inputs/. Needs `cargo install cargo-fuzz`.
# An input that fails lands in target/fuzz/runner/artifacts; after the fix, keep it under inputs/TARGET.
set -euo pipefail
cd "$(dirname "$0")/../.."

export FUZZ_TARGET=$1
corpus=target/fuzz/corpus/$1
mkdir -p "$corpus" target/fuzz/runner
cp -p tests/fuzz/runner/main.rs target/fuzz/runner/
cp -p tests/fuzz/runner/manifest.toml target/fuzz/runner/Cargo.toml
cargo fuzz run --fuzz-dir target/fuzz/runner --target-dir target/fuzz --sanitizer none runner \
  "$corpus" "tests/fuzz/inputs/$1" -- -max_total_time="${2:-600}" -rss_limit_mb=512 -timeout=10 -max_len=4096
