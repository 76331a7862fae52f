"""Chooses between the compiled kernels and their pure-Python twins."""

import os
from typing import TYPE_CHECKING

_wanted = os.environ.get("HANOI_FAST_BACKEND", "")
if _wanted not in ("", "cython", "python"):
    raise ImportError(f"HANOI_FAST_BACKEND must be cython or python, not {_wanted!r}")

if TYPE_CHECKING or _wanted == "python":
    from . import pure as active
else:
    try:
        from . import compiled as active
    except ImportError as error:
        if _wanted == "cython":
            raise ImportError(
                "HANOI_FAST_BACKEND=cython, but the compiled extension did not load; "
                "reinstall hanoi-fast with a C compiler, or unset the variable"
            ) from error
        from . import pure as active

BACKEND: str = active.NAME

__all__ = ["BACKEND", "active"]
