#!/usr/bin/env bash
# A release works where there is no Rust: its archive, and its wheel with the Python package's tests.
# The package also installs from a git URL.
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
(
  cd inarow-*/
  export PATH=$scratch/no-rust
  [[ $(inarow --version) == "inarow $version" && $(echo - | inarow solve) == "- 1" ]]
  inarow test scripts/examples >/dev/null
  inarow check connect4 scripts/bots/starter.py --move-ms 10000 >/dev/null
)
echo "the archive works without Rust, and needs $newest"
cp "$project/tests/external/python/test_package.py" .
(
  export PATH=$scratch/from-wheel/bin
  pip install --quiet dist/inarow-"$version"-*.whl 'pettingzoo==1.28.*' pygame-ce
  MANUAL=$project/docs/python.md python test_package.py
)

python3 -m venv from-git
# It only has to start, and install.sh has left its dependencies built so.
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 from-git/bin/pip install --quiet "git+file://$project#subdirectory=scripts/python"
PATH=/nowhere from-git/bin/python -c 'import inarow; assert inarow.solve([[[0] * 7] * 6]).tolist() == [1]'
[[ $(find from-git/bin -name '*fixture*') == "" && $(echo - | from-git/bin/inarow solve) == "- 1" ]]
echo "the package installs from a wheel and from git"
