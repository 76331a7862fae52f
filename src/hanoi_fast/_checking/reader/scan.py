"""Lines become a tape of entries. Python cuts up each new line; the kernel spots the repeats."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ... import _kernels
from ..move_list import Stop
from .decode import SOFT_END
from .entries import Entry, entries_of
from .tape import Tape
from .tokens import ANY_STEP, is_unclosed

MAX_ENTRIES = 100_000
_MAX_KEPT_BYTES = 1 << 23
_MAX_KEPT_LINES = 1 << 16
_STRETCH = 1 << 16
_FIELD = rb"[^\[\]{}()\n#\0]{0,100}+"
_SPREAD_OUT_MOVE = re.compile(
    rb"[^\n]*[\[{(]\s{0,100}+(?:%s(?<=,)\n|%s(?<=, )\n){1,7}%s\s{0,100}[\]})],? ?\n?"
    % (_FIELD, _FIELD, _FIELD)
)
_YAML_ITEM = re.compile(rb" *- \w+: \S+ *\n((?: +\w+: \S+ *\n){0,4})")
_NUMBERS = re.compile(rb"\d{1,3}(?:,\d{3})+(?=[:.)\s])|\d{1,18}")


class _Steps:
    """Notices a number that rises by one from line to line, which would make every line new."""

    _PROOF = 32  # A legal list cannot name more than 25 disks in a row that way.

    def __init__(self) -> None:
        self.counter = bytearray()
        self.next: int | None = None
        self._streaks: dict[int, int] = {}
        self._misses = 0

    def find(self, line: bytes) -> re.Match[bytes] | None:
        numbers = {int(m[0].replace(b",", b"")): m for m in [*_NUMBERS.finditer(line[:200])][::-1]}
        if self.next is None or self.next not in numbers:
            streaks = {number: self._streaks.get(number - 1, 0) + 1 for number in numbers}
            longest = max(streaks, key=lambda number: streaks[number], default=0)
            # Lines of commentary may come between the numbered ones.
            if streaks.get(longest, 0) > max(self._streaks.values(), default=0) or self._misses > 8:
                self._streaks, self._misses = streaks, 0
            else:
                self._misses += 1
            if streaks.get(longest, 0) < self._PROOF:
                return None
            self.next, self._streaks = longest, {}
        step, self.next = numbers[self.next], self.next + 1
        spelled = f"{self.next:,}" if b"," in step[0] else str(self.next).zfill(len(step[0]))
        self.counter[:] = spelled.encode()
        return step


class Scanner:
    def __init__(self, tape: Tape, respell: dict[str, str]) -> None:
        self.entries: dict[Entry, int] = {}
        self._tape = tape
        self._known = _kernels.active.LineTable()
        self._kept_bytes = self._kept_lines = 0
        self._steps = _Steps()
        self._numbers, self._filled = np.empty(_STRETCH, np.uint32), 0
        self._respell = respell
        self._odd_labels = re.compile("|".join(map(_whole, sorted(respell, key=len)[::-1])) or "$^")
        self._cached = lru_cache(maxsize=1024)(self._understand)

    def scan(self, blocks: Iterable[bytes]) -> None:
        for block in blocks:
            position = 0
            while position < len(block):
                position, lines, counted = self._known.scan(
                    block, position, self._steps.counter, self._numbers[self._filled :].data
                )
                self._filled += lines
                if self._steps.next is not None:
                    self._steps.next += counted
                if self._filled == _STRETCH:
                    self._flush()
                elif position < len(block):
                    position = self._new_line(block, position)
        self._flush()

    def _flush(self) -> None:
        self._tape.append(self._numbers[: self._filled])
        self._filled = 0

    def _new_line(self, block: bytes, start: int) -> int:
        line = block[start : block.index(b"\n", start) + 1]
        hangs = is_unclosed(line[-200:].decode("latin-1"))
        if hangs and len(line) < 1000 and (spread := _SPREAD_OUT_MOVE.match(block, start)):
            line = spread[0]
        elif item := _YAML_ITEM.match(block, start):
            line, hangs = item[0], True
        head, tail = line, b""
        if step := self._steps.find(line):
            head, tail = line[: step.start()], line[step.end() :]
        masked = head + ANY_STEP.encode() + tail if step else line
        numbers = (self._cached if len(line) < 1000 else self._understand)(masked)
        has_room = self._kept_bytes < _MAX_KEPT_BYTES and self._kept_lines < _MAX_KEPT_LINES
        if len(numbers) == 1 and not hangs and has_room:
            self._known.add(head, tail, numbers[0])
            self._kept_bytes, self._kept_lines = self._kept_bytes + len(line), self._kept_lines + 1
        for number in numbers:
            if self._filled == _STRETCH:
                self._flush()
            self._numbers[self._filled] = number
            self._filled += 1
        return start + len(line)

    def _understand(self, line: bytes) -> list[int]:
        text = line.removesuffix(SOFT_END).decode("utf-8", "replace")
        if self._respell:
            text = self._odd_labels.sub(lambda label: self._respell[label[0]], text)
        entries = entries_of(text)
        entries[-1] = entries[-1]._replace(line_ends=text.count("\n"))
        numbers = [self.entries.setdefault(entry, len(self.entries)) for entry in entries]
        if len(self.entries) > MAX_ENTRIES:
            raise Stop(
                "too-large",
                f"the text has over {MAX_ENTRIES:,} different lines, step numbers aside; "
                "leave out what is not a move",
            )
        return numbers


def _whole(label: str) -> str:
    """A pattern for the label that does not match inside a word."""
    before, after = (end.isascii() and end.isalnum() for end in (label[0], label[-1]))
    return "(?<![A-Za-z0-9])" * before + re.escape(label) + "(?![A-Za-z0-9])" * after
