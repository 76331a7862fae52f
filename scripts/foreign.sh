# Shared by cross.sh and wine.sh: a folder to work in, tools, and the extension as C.
if [ -n "${WORK:-}" ]; then
  mkdir -p "$WORK"
  work=$(realpath "$WORK")
else
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
fi
tools=$work/tools/bin
kernels=src/hanoi_fast/_kernels
flags=(-shared -O3 -Wall -Werror -Wno-unused-function -DPy_LIMITED_API=0x030B0000 -I"$kernels")

require() {
  for tool in "$@"; do
    command -v "$tool" >/dev/null || { echo "$tool is missing; see the top of $0" >&2; exit 2; }
  done
}

copy_package() { # without any extension that was built for this machine
  rm -rf "$1/hanoi_fast"
  cp -r src/hanoi_fast "$1"
  find "$1/hanoi_fast" \( -name '*.so' -o -name '*.pyc' \) -delete
}

python3 -m venv "$work/tools"
"$tools/pip" install --quiet cython uv ziglang
"$tools/cython" "$kernels/compiled.pyx" -o "$work/compiled.c"
