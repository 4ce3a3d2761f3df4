#!/usr/bin/env bash
# Builds for Windows, and runs the tests of the program under Wine. Its arguments go to them; `--no-run` only builds.
# Needs Wine, MinGW, and a Rust with its library's source on the PATH; .ci/run installs those.
# Wine must have its preloader. Without it, a process now and then fails to start, with error 1359.
set -euo pipefail
cd "$(dirname "$0")/../.."

target=x86_64-pc-windows-gnu
export CARGO_TARGET_DIR=$PWD/target/cross RUSTC_BOOTSTRAP=1 CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
export CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false CARGO_PROFILE_DEV_OPT_LEVEL=1
export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all LC_ALL=C.UTF-8
tests=(cargo test --locked --quiet "-Zbuild-std=std,panic_unwind" --target "$target" --test it)
"${tests[@]}" --no-run
[[ ${1-} != --no-run ]] || exit 0

# Wine's own processes must not hold a test's pipes open, so they are started first.
wineserver --kill || true
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1 </dev/null

# Rust's standard library loads this, and Wine 8 lacks it.
x86_64-w64-mingw32-gcc -shared -x c -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" - -ladvapi32 <<'END'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(void *data, ULONG size);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return SystemFunction036(data, size); }
END

"${tests[@]}" -- "$@"
