"""Checks that a release's wheels hold what they should and no more, and which of them pip picks.

python scripts/check_wheel.py COMPILED_WHEEL_FOR_THIS_LINUX PURE_WHEEL
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

compiled, pure = map(Path, sys.argv[1:])


def contents(path):
    with ZipFile(path) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}


def picked_by_pip(*options):
    links = [f"--find-links={path}" for path in (pure, compiled)]
    pip = [sys.executable, "-m", "pip", "--isolated", "download", "--quiet", "--no-index", *links]
    with TemporaryDirectory() as folder:
        subprocess.run([*pip, "--no-deps", "--dest", folder, *options, "hanoi-fast"], check=True)
        return next(Path(folder).iterdir()).name


files = contents(compiled)
(library,) = (name for name in files if name.endswith(".so"))
assert b".debug_info" not in files.pop(library), "it holds debug information"
assert not [name for name in files if name.endswith((".c", ".h"))], "it holds C"
for wanted in "py.typed", "compiled.pyi", "page.html", "page.css", "main.js", "zh.json":
    assert any(name.endswith(wanted) for name in files), f"it lacks {wanted}"
assert compiled.stat().st_size < 1_000_000, "it is over 1 MB"

assert pure.name.endswith("-py3-none-any.whl"), "the pure wheel is tagged for a platform"
assert contents(pure) == files, "the wheels differ in more than the extension"
assert picked_by_pip() == compiled.name, "pip does not prefer the compiled wheel"
assert picked_by_pip("--platform=freebsd_14_amd64") == pure.name, "pip has no fallback"
for path in compiled, pure:
    print(f"{path.name}: {path.stat().st_size:,} bytes")
