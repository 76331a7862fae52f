"""A line of text with fields, checked before anything is written."""

import re
from collections.abc import Sequence
from itertools import chain
from string import Formatter

from .._values.labels import printable
from .._values.numbers import digits
from .._values.state import Move

_FIELDS = ("step", "disk", "source", "target")
_MAX_LENGTH = 1000
_MAX_WIDTH = 100
_SPEC = r"(?:.?[<>^=])?[-+ ]?#?0*(?P<width>\d*)[,_]?[bdosxX]?"


class Template:
    """Steps differ on every line, so tiles keep a hole for them, which `number` fills later."""

    def __init__(self, text: str, labels: Sequence[str]) -> None:
        self._labels = labels
        self._pieces = _parse(text)
        self.step_specs = [spec for _, field, spec in self._pieces if field == "step"]

    def line(self, move: Move) -> bytes:
        values = {
            "disk": move.disk,
            "source": self._labels[move.source],
            "target": self._labels[move.target],
        }
        parts = []
        for literal, field, spec in self._pieces:
            text = literal + (format(values[field], spec) if field in values else "")
            parts.append(text.replace("%", "%%") if self.step_specs else text)
            parts.append("%s" if field == "step" else "")
        return "".join(parts).encode()

    def number(self, lines: str, steps: range) -> str:
        columns = [
            [digits(step, spec) for step in steps] if spec or steps.stop >> 64 else steps
            for spec in self.step_specs
        ]
        if len(columns) == 1:
            return lines % tuple(columns[0])
        return lines % tuple(chain.from_iterable(zip(*columns, strict=True)))

    def step_bytes(self, step: int) -> int:
        """How much longer a line gets when it is numbered."""
        return sum(len(digits(step, spec).encode()) for spec in self.step_specs)

    def line_bytes(self, move: Move) -> int:
        """The size of a line, its steps aside."""
        line = self.line(move)
        return len(line % ((b"",) * len(self.step_specs)) if self.step_specs else line)


def checked_template(text: str) -> str:
    """The checks for a user's own template, beyond those on its fields."""
    if not isinstance(text, str):
        raise TypeError(f"template must be text, not {type(text).__name__}")
    if len(text) > _MAX_LENGTH:
        raise ValueError(f"the template is over {_MAX_LENGTH:,} characters long")
    if printable(spaced := text.replace("\t", " ")) != spaced:
        raise ValueError("the template must be one line, with no control characters but tabs")
    return text


def _parse(text: str) -> list[tuple[str, str | None, str]]:
    try:
        pieces = list(Formatter().parse(text))
    except ValueError as error:
        raise ValueError(f"bad template: {error}; write {{{{ or }}}} for a brace") from None
    for _, field, spec, conversion in pieces:
        if field is None:
            continue
        if field not in _FIELDS or conversion:
            raise ValueError(
                f"unknown template field {{{field}{'!' + conversion if conversion else ''}}}; "
                "use {step}, {disk}, {source} and {target}"
            )
        parsed = re.fullmatch(_SPEC, spec or "")
        if parsed and (len(parsed["width"]) > 3 or int(parsed["width"] or 0) > _MAX_WIDTH):
            raise ValueError(f"the width in {{{field}:{spec}}} is over the limit of {_MAX_WIDTH}")
        if not parsed or not _suits("A" if field in ("source", "target") else 1, spec or ""):
            raise ValueError(f"bad format in {{{field}:{spec}}}; a good one is {{{field}:>4}}")
    return [(literal, field, spec or "") for literal, field, spec, _ in pieces]


def _suits(value: object, spec: str) -> bool:
    try:
        format(value, spec)
    except ValueError:
        return False
    return True
