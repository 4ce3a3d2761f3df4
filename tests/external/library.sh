#!/usr/bin/env bash
# Without the feature `cli`, a Rust program gets the whole public API and none of the command line's dependencies.
set -euo pipefail
cd "$(dirname "$0")/../.."
# A user's debug build is not optimised, and the small stack must hold there.
unset CARGO_PROFILE_DEV_OPT_LEVEL
user=target/library-user
mkdir -p $user/src/bin
cp -p tests/compatibility/api-1.rs $user/src/main.rs
cp -p tests/external/small_stack.rs $user/src/bin/
cp Cargo.lock $user/
cat >$user/Cargo.toml <<'EOF'
[package]
name = "library-user"
edition = "2024"

[dependencies]
inarow = { path = "../..", default-features = false }

[workspace]
EOF

crates=$(cargo tree --quiet --manifest-path $user/Cargo.toml --prefix none)
grep -q '^nom ' <<<"$crates"
if grep -E '^(clap|rustyline|indicatif|maud|hyper|tokio|signal-hook)' <<<"$crates"; then
  echo "the library alone must not build the crates above" >&2
  exit 1
fi
for program in library-user small_stack; do cargo run --quiet --manifest-path $user/Cargo.toml --bin $program; done
echo "the library stands alone"
