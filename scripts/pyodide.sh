#!/usr/bin/env bash
# Installs the pure wheel under Pyodide with micropip, and runs the tests that can run there.
# Needs Node, npm, and `build` from scripts/tools.txt. It takes about three minutes.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

HANOI_FAST_PURE_WHEEL=1 python -m build --outdir "$work/dist" >"$work/build.log" 2>&1 ||
  { cat "$work/build.log"; exit 1; }
npm install --silent --prefix "$work" pyodide@314
pip download --quiet --dest "$work/wheels" --only-binary :all: --pre --python-version 3.14 \
  --platform pyemscripten_2026_0_wasm32 "$work"/dist/*.whl micropip pytest hypothesis
cp -r scripts/pyodide.mjs tests pyproject.toml "$work"
# Pyodide has no processes, pipes or shared memory, and deeply nested JSON overflows its stack.
node "$work/pyodide.mjs" -k "not (new_process or pipe or deep)" \
  tests/test_{solution,solvers,search,positions,write,verify,reader,replies,explain,released}.py
