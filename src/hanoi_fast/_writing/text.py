"""The text formats. Lines are tiled and copied by the same kernel as the rows of an array."""

from collections.abc import Iterable, Iterator

from .. import _kernels
from .._plans.tiles import Tiles, portions
from .._plans.walk import Cursor
from .._solving.solution import Solution
from .._values.labels import LETTERS, peg_labels, spreadsheet_text
from .._values.numbers import digits
from .._values.state import Move
from .output import Block, Output
from .template import Template, checked_template

_FROM_0, _FROM_1 = range(26), range(1, 27)
# Each format's head, line and tail, and its usual labels.
TEXT_FORMATS: dict[str, tuple[str, str, str, Iterable[object]]] = {
    "text": ("", "Move disk {disk} from {source} to {target}\n", "", LETTERS),
    "textbook": ("", "{source} --> {target}\n", "", LETTERS.lower()),
    "judge": ("{count}\n", "{source} {target}\n", "", _FROM_1),
    "csv": ("disk,source,target\n", "{disk},{source},{target}\n", "", _FROM_0),
    "json": ("[", ",[{disk},{source},{target}]", "]\n", _FROM_0),
    "jsonl": ("", "[{disk},{source},{target}]\n", "", _FROM_0),
}
_BLOCK_BYTES = 1 << 20


def text_output(
    solution: Solution, name: str, own_line: str | None, labels: Iterable[object] | None
) -> Output:
    head, line, tail, usual_labels = TEXT_FORMATS[name]
    pegs = solution.puzzle.pegs
    if labels is None:
        names = [str(label) for label in usual_labels][:pegs]
    else:
        names = [_quoted(label, name) for label in peg_labels(labels, pegs)]
    template = Template(line if own_line is None else checked_template(own_line) + "\n", names)
    if "{count}" in head:
        head = head.format(count=digits(solution.length))
    longest = max(len(template.line(Move(solution.puzzle.disks, peg, peg))) for peg in range(pegs))
    longest += template.step_bytes(solution._stop)

    def blocks() -> Iterator[Block]:
        yield head.encode(), 0
        # JSON's commas stand between moves, so the first move goes without.
        skip = 1 if name == "json" else 0
        for lines, moves in _lines(solution, template, longest):
            yield lines[skip:], moves
            skip = 0
        yield tail.encode(), 0

    return Output(len(head) + _size(solution, template) + len(tail), blocks())


def _quoted(label: str, format_name: str) -> str:
    if format_name.startswith("json"):
        import json

        return json.dumps(label, ensure_ascii=False)
    if format_name == "csv":
        label = spreadsheet_text(label)
        if any(mark in label for mark in ',;"'):
            return '"' + label.replace('"', '""') + '"'
    return label


class _LineTiles(Tiles[bytes]):
    def __init__(self, template: Template, line_bytes: int) -> None:
        super().__init__(line_bytes)
        self._template = template

    def single(self, move: Move) -> bytes:
        return self._template.line(move)

    def join(self, tiles: list[bytes]) -> bytes:
        return b"".join(tiles)


def _lines(solution: Solution, template: Template, line_bytes: int) -> Iterator[Block]:
    cursor, tiles = Cursor(solution._plan, solution._start), _LineTiles(template, line_bytes)
    step, buffer = solution._start + 1, bytearray()
    for moves in portions(solution.length, max(1, _BLOCK_BYTES // line_bytes)):
        pieces = tiles.of(cursor.take(moves))
        block, size = memoryview(pieces[0]), sum(map(len, pieces))
        if size > len(block):
            if size > len(buffer):
                buffer = bytearray(size + size // 8)
            block = memoryview(buffer)[:size]
            _kernels.active.concatenate(block, pieces, False)
        if template.step_specs:
            yield template.number(str(block, "utf-8"), range(step, step + moves)).encode(), moves
        else:
            yield block, moves
        step += moves


class _SizeTiles(Tiles[int]):
    def __init__(self, template: Template) -> None:
        super().__init__(move_bytes=0)
        self._template = template

    def single(self, move: Move) -> int:
        return self._template.line_bytes(move)

    def join(self, tiles: list[int]) -> int:
        return sum(tiles)


def _size(solution: Solution, template: Template) -> int:
    """The bytes in all lines. Past what any disk holds, it scales up from the first 2**64."""
    measured = min(solution.length, 2**64)
    size = sum(_SizeTiles(template).of(Cursor(solution._plan, solution._start).take(measured)))
    step, stop = solution._start + 1, solution._start + measured + 1
    while template.step_specs and step < stop:
        longer = min(10 ** len(digits(step)), stop)
        size += (longer - step) * template.step_bytes(step)
        step = longer
    return size * solution.length // measured if measured else 0
