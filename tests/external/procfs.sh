#!/usr/bin/env bash
# --memory-mb where /proc tells less than usual. Needs `inarow` on the PATH.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cc -Wall -Werror -shared -fPIC -o lesser.so "$project/tests/external/lesser_proc.c"
without() {
  HIDDEN=$1 LD_PRELOAD=$scratch/lesser.so inarow match ttt "$project/tests/fixtures/bots/large-children.sh" easy \
    --games 1 --move-ms 100000 --start-ms 100000 --memory-mb "$2" 2>&1 || echo "status $?"
}
without VmHWM 50 | grep -c '50 MB are allowed'
without VmHWM 300 | grep -c ' MB  *0$'
without Vm 50 | grep -c 'cannot be measured here'
echo "a bot's memory is limited without VmHWM and children, and the flag is refused without any figure"
