"""The text that touches a list at its two ends, and the brackets that may hold it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..._model.limits import NO_SUCH
from ..format import Format
from ..reading.listing import Listing, Run, cut_off
from ..reading.move_list import Stop
from .other_text import OtherText, flaw_in, is_ellipsis, is_prompt, other_text_of
from .pictures import without_comment
from .words import TASK, expression

BLANK_LINE = re.compile(r"\n[ \t]*+\n")
FENCE = re.compile(r"```|^~~~", re.MULTILINE)
# What may stand between the moves in brackets: separators, quotes, and LaTeX's layout.
FILLER = re.compile(r"""(?>(?:[\s,;*`'"&$]|\\(?:left|right|q?quad|(?:begin|end)\{\w+\})?)+)""")
_BRACKET = re.compile(r"[\[\]()]")
_HEADING = re.compile(r".*:[* ]*+|\s*+([-=*_#])\1++ ?\w.*\1\1\s*+")  # "Moves:" or "--- Moves ---"
_BEGUN_AT_THE_END = re.compile(r"(?:= ?\[\s*+\]|\[\s*+[\[(][\d, ]*+)\s*+\Z")
_FINAL_ANSWER = re.compile(rf"{expression('answer')}[\s:*]*+(.{{0,300}}+(?:\n.{{1,300}}+){{0,3}})")
_COUNT = re.compile(
    rf"(?<![\d.^,-])(?<![-+*] )(\d[\d,]{{0,30}}+) ?{expression('count')}"
    rf"|{expression('count')}[^\d\n^]{{0,12}}(\d[\d,]{{0,30}}+)[.\s]*+$"
)


@dataclass
class Layout:
    """How a list stands in its text."""

    head: str = ""  # the text before it
    is_bracketed: bool = False
    has_closed: bool = False  # its brackets
    is_spaced: bool = False  # with a blank line after each move
    is_a_mention: bool = False  # a lone move in a sentence


def without_comments(text: str) -> str:
    if "#" in text or "/" in text or "%" in text or "<" in text or ";" in text:
        lines = f",{text}".split("\n")  # The text may begin in the middle of a line.
        return "\n".join([without_comment(line).ljust(len(line)) for line in lines])[1:]
    return text


def last_opener(text: str, *, parentheses: bool = False) -> int | None:
    """Where a bracket opens in the text's last paragraph, and is still open at its end."""
    text = text[(start := max(0, len(text) - 2000)) :]
    if "[" not in text and not (parentheses and "(" in text):
        return None
    text = without_comments(text).rstrip()
    paragraph, depth = max(text.rfind("\n\n"), text.rfind("```"), 0), 0
    for bracket in reversed(list(_BRACKET.finditer(text, paragraph))):
        depth += 1 if bracket[0] in "])" else -1
        if depth < 0:
            is_a_list = bracket[0] == "[" or (parentheses and bracket.end() == len(text))
            return start + bracket.start() if is_a_list else None
    return None


def closer_in(text: str) -> int | None:
    """Where a bracket closes that was open before the text."""
    depth = 0
    for bracket in _BRACKET.finditer(without_comments(text)):
        depth += -1 if bracket[0] in "])" else 1
        if depth < 0:
            return bracket.start()
    return None


def check_edges(
    listing: Listing, layout: Layout, form: Format, pattern: Any, tail: str, line: int
) -> None:
    """Give the list a flaw if what touches it may be a move. `tail` follows it, from `line` on."""
    other = other_text_of(form)
    if layout.is_bracketed:
        opener = last_opener(layout.head, parentheses=True) or 0
        head_line = listing.line - layout.head.count("\n", opener)
        at_head = _among_moves(layout.head[opener + 1 :], head_line)
        at_tail = _before_closer(tail, line, ")" if layout.head[opener:][:1] == "(" else "]")
    else:
        before = list(_touching(layout.head.split("\n")[::-1], layout))
        after = list(_touching(tail.split("\n"), layout))
        at_head = _in_head(before, listing, other)
        at_tail = _cut(tail, line, listing, pattern) or _in_tail(after, line, listing, other)
        listing.printed_count = _printed_count(layout.head, tail)
    if at_head:
        listing.tape = type(listing.tape)(listing.tape.columns)  # No move comes before the flaw.
    listing.flaw = at_head or listing.flaw or at_tail or _after_a_break(tail, line, listing, other)


def _before_closer(tail: str, line: int, mark: str) -> Stop | None:
    inside = FENCE.split(tail, maxsplit=1)[0]
    closer = closer_in(inside)
    flaw = _among_moves(inside[:closer], line)
    if (closer is not None and inside[closer] == mark) or (flaw and flaw.reason == "elided"):
        return flaw
    return cut_off(flaw.line if flaw and flaw.line else line)


def _after_a_break(tail: str, line: int, listing: Listing, other: OtherText) -> Stop | None:
    """Even after a break, a list may be carried on, begun again, or replaced by a final answer."""
    rest = [(at, text) for at, text in enumerate(tail.split("\n", 4)[:4], line) if text.strip()]
    for number, text in rest:
        if other.goes_on_from(text[:300], listing.closing[-1][-1]):
            return flaw_in(text, number)
    if begun := _BEGUN_AT_THE_END.search(tail, max(0, len(tail) - 200)):
        return cut_off(line + tail.count("\n", 0, begun.start()))
    if answer := _FINAL_ANSWER.search(tail):
        lines = list(enumerate(answer[1].split("\n"), line + tail.count("\n", 0, answer.start(1))))
        return _in_tail(lines, 0, listing, other)
    return None


def _among_moves(text: str, line: int) -> Stop | None:
    for number, part in enumerate(text.split("\n"), line):
        if FILLER.sub("", part) and (FILLER.sub("", without_comment(part)) or is_ellipsis(part)):
            return flaw_in(part, number)
    return None


def _touching(lines: list[str], layout: Layout) -> Iterator[tuple[int, str]]:
    """The rest of the move's own line, and each line beyond it up to a blank one or a fence."""
    is_next, blanks_allowed = True, layout.is_spaced
    for distance, line in enumerate(lines):
        if FENCE.search(line):
            yield distance, FENCE.split(line)[0] * (distance == 0)
            return
        if distance and not line.strip():
            if not is_next:
                return
            if not blanks_allowed:  # An ellipsis stands in for moves even from afar.
                far = next(
                    ((at, text) for at, text in enumerate(lines) if at and text.strip()), None
                )
                yield from [far] if far and is_ellipsis(far[1]) and not far[1].strip(". ") else ()
                return
            continue
        yield distance, line
        is_next = is_next and distance == 0
        if distance and line.strip() in ("]", "],", ")", "}"):
            return


def _in_head(lines: list[tuple[int, str]], listing: Listing, other: OtherText) -> Stop | None:
    for distance, line in lines:
        is_harmless = _is_harmless(distance, line, listing, other) or (
            not distance and is_prompt(line)
        )
        if distance and is_harmless and _HEADING.fullmatch(line) and not is_ellipsis(line):
            break  # A heading is where a list begins.
        if not is_harmless or (
            distance < 3 and is_ellipsis(line) and not any(map(str.isalpha, line))
        ):
            return flaw_in(line, listing.line - distance)
    return None


def _in_tail(
    lines: list[tuple[int, str]], first: int, listing: Listing, other: OtherText
) -> Stop | None:
    for distance, line in lines:
        if is_ellipsis(line) or not _is_harmless(distance, line, listing, other):
            return flaw_in(line, first + distance)
    return None


def _is_harmless(distance: int, line: str, listing: Listing, other: OtherText) -> bool:
    if not line.strip():
        return True
    if distance == 0:
        return other.is_remark(line)
    start, goal = listing.opening[0][-2], listing.closing[-1][-1]
    return not other.could_be_a_move(line) or other.states_the_task(line, start, goal)


def _cut(tail: str, line: int, listing: Listing, pattern: Any) -> Stop | None:
    """Whether the text ends in the beginning of a move: the end of another move completes it."""
    stub = tail.lstrip(" \t\n,;.").rstrip(" \t\n?")
    model = listing.text_from(0)
    if not (stub and model) or "\n" in stub or len(stub) > 400 or TASK.search(stub):
        return None
    if tail.strip().isdecimal():  # A count, unless moves begin with that number.
        begins_moves = re.search(rb"(?m)^\s*%s\D" % stub.encode(), model)
        if stub == str(listing.size) or not begins_moves:
            return None
    begun, model = stub.encode(), model[: pattern.find(model, 0, 1, 1, 1)[1]]
    for rest in range(1, len(model)):
        found = pattern.find(begun + model[rest:], 0, 1, 1, 1)
        run = found and Run(*found)
        if (
            run
            and run.end > len(begun) > sum(map(len, run.gaps[:1]))
            and NO_SUCH not in run.moves(slice(1))[0]
        ):
            return cut_off(line + tail[: tail.index(stub)].count("\n"))
    return None


def _printed_count(head: str, tail: str) -> int | None:
    """The number of moves, if a line near either end gives it: in words, or as a number alone."""
    near = [*tail[:1000].split("\n")[1:5], *head[-1000:].split("\n")[-2:-5:-1]]
    lines = [line.strip() for line in near if any(map(str.isdecimal, line))]
    said = [match[1] or match[2] for match in map(_COUNT.search, lines) if match]
    said += [line for line in lines if line.isdecimal() and len(line) < 30]
    return int(said[0].replace(",", "")) if said else None
