#!/usr/bin/env bash
# From Linux x86-64: builds the extension with mingw-w64, and runs the tests on Windows Python under
# Wine. Arguments go to pytest. Set WORK to a folder to keep the set-up for the next run.
# It needs python3, micromamba, and
#   apt-get install wine wine64 gcc-mingw-w64-x86-64-win32
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/foreign.sh
require micromamba wine x86_64-w64-mingw32-gcc

win=$work/win
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n;winedbg.exe=d"
if [ ! -d "$WINEPREFIX" ]; then
  micromamba create --quiet -y -p "$win" --platform win-64 -c conda-forge python=3.11
  rm -rf "${win:?}/lib" # Under Wine it would hide Lib.
  "$tools/uv" pip install --quiet --target "$win/Lib/site-packages" --python-version 3.11 \
    --python-platform x86_64-pc-windows-msvc -r pyproject.toml --extra all --extra test
  WINEDLLOVERRIDES="winedbg.exe=d" wine winecfg -v win10 2>&1 | cat
fi

# Polars draws random bytes from a library that Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$win/bcryptprimitives.dll" -x c - <<'C'
char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *bytes, unsigned long long size) { return SystemFunction036(bytes, size); }
C

package=$win/Lib/site-packages/hanoi_fast
copy_package "$win/Lib/site-packages"
x86_64-w64-mingw32-gcc "${flags[@]}" -DMS_WIN64 -I"$win/include" "$work/compiled.c" \
  "$win/libs/python3.lib" -o "$package/_kernels/compiled.pyd"

# Wine takes a terminal or a file for its own, so the streams are pipes.
windows_python() {
  true | WINEPATH="$win;$win/Library/bin" HANOI_FAST_BACKEND=cython wine "$win/python.exe" "$@" 2>&1 | cat
}
windows_python -m hanoi_fast cross-check 18
# Any cluster of Dask's hangs there, waiting for Wine's clock to tick as Windows' does.
windows_python -m pytest -q -p no:cacheprovider \
  --deselect tests/test_tables.py::test_a_cluster_of_two_processes "$@"
