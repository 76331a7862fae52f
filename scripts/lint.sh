#!/usr/bin/env bash
# Lint, formatting and types. Needs the package and scripts/tools.txt installed, and on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

ruff check .
ruff format --check .
cython-lint src/hanoi_fast/_kernels/*.pyx src/hanoi_fast/_kernels/*.pxi
for platform in linux win32; do
  mypy --strict --platform "$platform"
done
python -m mypy.stubtest --concise --ignore-missing-stub --mypy-config-file pyproject.toml hanoi_fast._kernels.compiled
