"""The kernels in pure Python. Each has a compiled twin, above which its contract stands.

Kernels work on plans and on plain, contiguous buffers. They know nothing of NumPy or files.
"""

from .lines import fill_lines
from .match import Pattern
from .replay import replay
from .rows import concatenate, small_tower
from .search import Search
from .three_pegs import fill_distances, route
from .walker import Walker

__all__ = [
    "NAME",
    "Pattern",
    "Search",
    "Walker",
    "concatenate",
    "fill_distances",
    "fill_lines",
    "replay",
    "route",
    "small_tower",
]
NAME = "python"
