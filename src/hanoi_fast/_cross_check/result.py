"""What a cross-check found."""

from dataclasses import dataclass

from .._model.numbers import quantity, short_number
from .._model.state import Move

REPLAY = "replay"


@dataclass(frozen=True)
class CrossCheck:
    """True only if the compiled code ran, and agreed. `str` gives the report."""

    __module__ = "hanoi_fast._cross_check"

    disks: int
    backend: str
    sampled: bool
    moves_compared: int
    first_difference: int | None
    generated: Move | None
    expected: Move | None
    generator_seconds: float
    oracle_seconds: float
    oracle: str | None = None  # "plain recursion", "closed form" or "replay"
    other_fault: str | None = None  # what disagreed, if the moves did not

    def __bool__(self) -> bool:
        return self.backend == "cython" and self.first_difference is None and not self.other_fault

    def __str__(self) -> str:
        generator = "compiled code" if self.backend == "cython" else "fallback"
        oracle = self.oracle or ("closed form" if self.sampled else "plain recursion")
        lines = []
        if self.backend != "cython":
            lines.append("The compiled extension is not in use, so it was NOT checked.")
        if self.first_difference is not None:
            theirs = f"the {oracle} gives {self.expected}" if self.expected else "that is illegal"
            number, ours = short_number(self.first_difference), self.generated
            lines.append(f"Move {number} differs: the {generator} gives {ours}, and {theirs}.")
        elif self.other_fault:
            lines.append(f"The {generator} disagrees with pure Python on {self.other_fault}.")
        else:
            lines += self._agreement(generator, oracle)
        return "\n".join(lines)

    def _agreement(self, generator: str, oracle: str) -> list[str]:
        moves = "all " * (not self.sampled) + quantity(self.moves_compared, "move")
        finding = f"the {generator} agrees with the pure-Python {oracle} on {moves}."
        if oracle == REPLAY:
            finding = (
                f"no recursion applies, so plain Python replayed {moves}, and found them legal."
            )
        lines = [f"{quantity(self.disks, 'disk')}: {finding}"]
        if self.sampled:
            lines.append("The solution is too long to walk, so those are sampled windows.")
        for name, seconds in (generator, self.generator_seconds), (oracle, self.oracle_seconds):
            if self.moves_compared and seconds:
                rate = self.moves_compared / seconds / 1e6
                lines.append(f"  {name:<16}{rate:>10,.1f} million moves a second")
        return lines
