#!/usr/bin/env bash
# A release works where there is no Rust: its archive, and its wheel with the Python package's tests.
# The package also installs from a git URL. Needs `inarow` on the PATH.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

export CARGO_TARGET_DIR=$project/target/install PIP_DISABLE_PIP_VERSION_CHECK=1 XDG_CACHE_HOME=$scratch/cache
python3 "$project/scripts/release.py" dist 2>build.log || { cat build.log; exit 1; }
tar -xzf dist/inarow-*.tar.gz
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$project/Cargo.toml")

# Debian 11 has glibc 2.31.
newest=$(objdump -T inarow-*/inarow | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
[[ $(printf '%s\n' "$newest" GLIBC_2.31 | sort -V | tail -n 1) == GLIBC_2.31 ]]

python3 -m venv from-wheel
mkdir no-rust
ln -s "$scratch"/inarow-*/inarow /usr/bin/python3 no-rust
without_rust() { PATH=$scratch/no-rust "$@"; }
[[ $(without_rust inarow --version) == "inarow $version" && $(echo - | without_rust inarow solve) == "- 1" ]]
without_rust inarow test inarow-*/scripts/examples >/dev/null
without_rust inarow check connect4 inarow-*/scripts/bots/starter.py --move-ms 10000 >/dev/null
echo "the archive works without Rust, and needs $newest"

PATH=$scratch/from-wheel/bin pip install --quiet dist/inarow-"$version"-*.whl 'pettingzoo==1.28.*' pygame-ce 'gymnasium>=1.1'
PATH=$scratch/from-wheel/bin python -c 'import inarow; assert inarow.solve([[[0] * 7] * 6]).tolist() == [1]'
# The package's tests search a great deal, so they get the optimised program of the other tests.
cp "$(command -v inarow)" from-wheel/bin/inarow
cp "$project"/tests/external/python/test_*.py .
PATH=$scratch/from-wheel/bin PROJECT=$project python -m unittest test_package test_training

python3 -m venv from-git
from-git/bin/pip install --quiet "git+file://$project#subdirectory=scripts/python"
PATH=/nowhere from-git/bin/python -c 'import inarow; assert inarow.solve([[[0] * 7] * 6]).tolist() == [1]'
[[ $(find from-git/bin -name '*fixture*') == "" && $(echo - | from-git/bin/inarow solve) == "- 1" ]]
echo "the package installs from a wheel and from git"
