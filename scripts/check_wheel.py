"""Checks that a Linux wheel holds what it should and no more."""

import sys
from pathlib import Path
from zipfile import ZipFile

for path in map(Path, sys.argv[1:]):
    with ZipFile(path) as wheel:
        names = wheel.namelist()
        (library,) = (name for name in names if name.endswith(".so"))
        assert b".debug_info" not in wheel.read(library), "it holds debug information"
    assert not [name for name in names if name.endswith((".c", ".h"))], "it holds C"
    for wanted in (
        "py.typed",
        "compiled.pyi",
        "page.html",
        "page.css",
        "board.css",
        "main.js",
        "zh.json",
    ):
        assert any(name.endswith(wanted) for name in names), f"it lacks {wanted}"
    assert path.stat().st_size < 1_000_000, "it is over 1 MB"
    print(f"{path.name}: {path.stat().st_size:,} bytes")
