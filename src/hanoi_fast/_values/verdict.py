"""What a list of moves came to."""

from dataclasses import dataclass, field, fields
from typing import Literal

from .labels import printable
from .numbers import digits
from .puzzle import Puzzle
from .state import State

Status = Literal["optimal", "solved", "unfinished", "illegal", "unreadable"]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The result of `verify`. It is true if the puzzle was solved, and `str` explains it."""

    status: Status
    legal_moves: int = 0
    reason: str | None = None
    line: int | None = None
    state: State | None = None
    puzzle: Puzzle | None = None
    optimal_length: int | None = None
    remaining: int | None = None
    first_detour: int | None = None
    notes: tuple[str, ...] = ()
    _sentences: tuple[str, ...] = field(default=(), repr=False, compare=False)
    _labels: tuple[str, ...] = field(default=(), repr=False, compare=False)
    # For `show`: sources and targets by turns, leading up to `state`; and those of an illegal move.
    _last_moves: bytes = field(default=b"", repr=False, compare=False)
    _mistake: tuple[int, int] | None = field(default=None, repr=False, compare=False)

    @property
    def solved(self) -> bool:
        """Whether every move is legal, and the last one leaves the goal standing."""
        return self.status in ("optimal", "solved")

    def __bool__(self) -> bool:
        return self.solved

    def __repr__(self) -> str:
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.repr)
        shown = (f"{name}={digits(v) if type(v) is int else repr(v)}" for name, v in values)
        return f"Verdict({', '.join(shown)})"

    def __str__(self) -> str:
        from .._board.text import board_text

        lines = [printable(sentence) for sentence in self._sentences]
        if self.state is not None and self.status in ("illegal", "unfinished"):
            lines += ["", board_text(self.state.stacks, self._labels), ""]
        lines += [f"Note: {printable(note)}" for note in self.notes]
        return "\n".join(lines).rstrip()


Verdict.__module__ = "hanoi_fast"
