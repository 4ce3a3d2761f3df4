#!/usr/bin/env bash
# The Python package, installed outside the checkout: from a wheel, with its tests, and from a git URL.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

export CARGO_TARGET_DIR=$project/target/install PIP_DISABLE_PIP_VERSION_CHECK=1 XDG_CACHE_HOME=$scratch/cache
python3 -m venv from-wheel
from-wheel/bin/pip wheel --quiet --no-deps "$project/scripts/python"
from-wheel/bin/pip install --quiet inarow-*.whl 'pettingzoo==1.28.*' pygame-ce
cp "$project/tests/external/python/test_package.py" .
PATH=$scratch/from-wheel/bin:/usr/bin MANUAL=$project/docs/python.md python test_package.py

python3 -m venv from-git
# It only has to start, and install.sh has left its dependencies built so.
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 from-git/bin/pip install --quiet "git+file://$project#subdirectory=scripts/python"
PATH=/nowhere from-git/bin/python -c 'import inarow; assert inarow.solve([[[0] * 7] * 6]).tolist() == [1]'
[[ $(find from-git/bin -name '*fixture*') == "" && $(echo - | from-git/bin/inarow solve) == "- 1" ]]
echo "the package installs from a wheel and from git"
