#!/usr/bin/env bash
# From Linux x86-64: builds the extension for aarch64 and tests it under qemu, then compiles and
# links it for Windows. Run it after any change to the kernels. It needs python3, micromamba, and
#   apt-get install gcc-aarch64-linux-gnu qemu-user-static gcc-mingw-w64-x86-64
set -euo pipefail
cd "$(dirname "$0")/.."
for tool in micromamba aarch64-linux-gnu-gcc qemu-aarch64-static x86_64-w64-mingw32-gcc; do
  command -v "$tool" >/dev/null || { echo "$tool is missing; see the top of $0" >&2; exit 2; }
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
kernels=src/hanoi_fast/_kernels
flags=(-shared -O3 -Wall -Werror -Wno-unused-function -DPy_LIMITED_API=0x030B0000 -I"$kernels")

python3 -m venv "$work/tools"
"$work/tools/bin/pip" install --quiet cython
"$work/tools/bin/cython" "$kernels/compiled.pyx" -o "$work/compiled.c"

echo "== aarch64"
micromamba create --quiet -y -p "$work/arm" --platform linux-aarch64 -c conda-forge python=3.11
"$work/tools/bin/pip" install --quiet --target "$work/site" --python-version 3.11 \
  --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --only-binary=:all: \
  numpy pytest hypothesis
cp -r src/hanoi_fast "$work/site"
aarch64-linux-gnu-gcc "${flags[@]}" -fPIC -I"$work/arm/include/python3.11" "$work/compiled.c" \
  -o "$work/site/hanoi_fast/_kernels/compiled.abi3.so"
arm_python() {
  PYTHONPATH="$work/site" HANOI_FAST_BACKEND=cython \
    qemu-aarch64-static -L /usr/aarch64-linux-gnu "$work/arm/bin/python3.11" "$@"
}
arm_python -m hanoi_fast cross-check 18
arm_python -m hanoi_fast cross-check 300
arm_python -m pytest -q -k cython tests/test_kernels.py tests/test_verify.py

echo "== Windows (compiled and linked, not run)"
micromamba create --quiet -y -p "$work/win" --platform win-64 -c conda-forge --no-deps python=3.11
x86_64-w64-mingw32-gcc "${flags[@]}" -DMS_WIN64 -I"$work/win/include" "$work/compiled.c" \
  "$work/win/libs/python3.lib" -o "$work/compiled.pyd"
x86_64-w64-mingw32-objdump -p "$work/compiled.pyd" | grep -E 'PyInit_compiled|python3\.dll'
