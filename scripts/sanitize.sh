#!/usr/bin/env bash
# Runs tests on a build under AddressSanitizer and UBSan, with gcc on Linux.
# Arguments go to pytest; the default is the kernels' tests. Needs pytest and Hypothesis.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# From a copy, so that no object file of an ordinary build is reused.
mkdir "$work/source"
cp -r src setup.py pyproject.toml README.md LICENSE "$work/source"
find "$work/source" -name 'compiled*.so' -delete -o -name compiled.c -delete
flags="-fsanitize=address,undefined -fno-sanitize-recover=all"
CC=gcc CFLAGS="$flags" LDFLAGS="$flags" CIBUILDWHEEL=1 \
  python -m pip install --quiet --no-deps --target "$work/site" "$work/source"
grep -q __asan_report "$work"/site/hanoi_fast/_kernels/compiled*.so

[ $# -gt 0 ] || set -- tests/test_{kernels,arrays,solution,write,verify,search,positions}.py
# Without libstdc++, ASan stops at the first exception that pyarrow throws.
PYTHONPATH="$work/site" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
  LD_PRELOAD="$(gcc -print-file-name=libasan.so) libstdc++.so.6" \
  python -m pytest -q --capture=sys -k "not python" "$@"
