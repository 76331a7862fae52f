"""The kernels in pure Python. Each has a compiled twin, above which its contract stands.

Kernels work on plain, contiguous buffers. They know nothing of NumPy, files or puzzles.
"""

from .lines import fill_lines
from .look_up import look_up_moves, look_up_states
from .match import Pattern
from .moves import Moves
from .replay import replay
from .search import Search
from .three_pegs import fill_distances
from .towers import concatenate, fill_restricted, fill_stewart, fill_tower

__all__ = [
    "NAME",
    "Moves",
    "Pattern",
    "Search",
    "concatenate",
    "fill_distances",
    "fill_lines",
    "fill_restricted",
    "fill_stewart",
    "fill_tower",
    "look_up_moves",
    "look_up_states",
    "replay",
]
NAME = "python"
