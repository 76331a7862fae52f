"""One list of moves in a text, as the parser builds it up from runs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..._model.text import quoted
from .move_list import Stop
from .other_text import is_ellipsis
from .tape import Tape

_QUOTED_MOVES = 1 << 12


class Run(NamedTuple):
    """Moves with only separators between them, as the kernel finds them."""

    start: int
    end: int
    first_line: int
    last_line: int
    rows: bytes
    lines: bytes
    starts: bytes
    first_step: int
    last_step: int
    gaps: list[bytes]

    @property
    def size(self) -> int:
        return len(self.starts) // 4

    def moves(self, part: slice) -> list[list[int]]:
        shape = self.size, 2 * len(self.rows) // len(self.starts)
        return memoryview(self.rows).cast("H", shape)[part].tolist()  # type: ignore[return-value]


@dataclass
class Listing:
    tape: Tape
    head: str  # the text before it, from the line `head_line` on
    head_line: int
    opening: list[list[int]] = field(default_factory=list)  # its first two moves, and its last two
    closing: list[list[int]] = field(default_factory=list)
    size: int = 0  # The tape ends at the flaw, but this goes on counting.
    last_step: int = 0
    pegs_in_gaps: int = 0
    passed_over: int = 0
    gap_within: str = ""  # the last text between two of its moves; the like of it is no break
    is_bracketed: bool = False
    is_spaced: bool = False  # with a blank line after each move
    is_a_mention: bool = False  # a lone move in a sentence
    has_closed: bool = False  # its brackets
    is_open: bool = True  # until the text on both its sides has been checked
    doubt: tuple[str, int] | None = None  # a line passed over, where a move may have been lost
    flaw: Stop | None = None
    printed_count: int | None = None
    quotes: list[tuple[bytes, bytes]] = field(default_factory=list)  # texts, and starts in them

    def add(self, run: Run, text: bytes) -> None:
        if self.size < 2:
            self.opening = (self.opening + run.moves(slice(2)))[:2]
        self.closing = (self.closing + run.moves(slice(-2, None)))[-2:]
        if self.flaw is None:
            self.tape.append(run.rows, run.lines)
            if not self.quotes or (self.size < _QUOTED_MOVES and text is self.quotes[0][0]):
                self.quotes.append((text, run.starts))
        self.size, self.last_step = self.size + run.size, run.last_step

    def text_from(self, index: int) -> bytes | None:
        """The text from a move on. It is kept only for the beginning of a long list."""
        for text, starts in self.quotes:
            if index < len(starts) // 4:
                start = memoryview(starts).cast("I")[index]
                return text[start : start + 10_000]
            index -= len(starts) // 4
        return None


def flaw_in(text: str, line: int) -> Stop:
    """What is wrong with text that stands where only moves may."""
    if is_ellipsis(text):
        return Stop("elided", "an ellipsis stands in for moves", line)
    return Stop("damaged-move", f"{quoted(text)} is not a move like the others", line)


def cut_off(line: int) -> Stop:
    return Stop("truncated", "the list is cut off", line)
