"""Moves from any source, in the one form that the judge takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

# Rows of ``disk, source, target``, or of ``source, target``.
Batch = NDArray[np.uint8 | np.uint16]
BATCH_MOVES = 1 << 18
NO_SUCH = 0xFFFF  # Stands for any disk or peg that cannot exist.
_LONGEST_QUOTE = 70


class Stop(Exception):
    """Why reading could go no further: the verdict's reason, the same in words, and the line."""

    def __init__(self, reason: str, words: str, line: int | None = None) -> None:
        super().__init__(words)
        self.reason, self.words, self.line = reason, words, line


@dataclass
class MoveList:
    """`batches` may raise `Stop` after its last move. `locate` finds a move's line and text."""

    batches: Callable[[], Iterable[Batch]]
    locate: Callable[[int], tuple[int | None, str | None]]
    names: tuple[str, ...]
    notes: list[str] = field(default_factory=list)
    pegs_are_ordered: bool = True


def quoted(text: str) -> str:
    text = " ".join(text.split()).strip(", ")
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'
