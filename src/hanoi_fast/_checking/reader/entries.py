"""Cuts a line into entries: stretches of text that might each be a move, and signs of structure."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from .tokens import LONGEST_ENTRY, RIGHT, SLOTS, tokens_of


class Kind(Enum):
    TEXT = auto()
    BLANK = auto()
    COMMENT = auto()  # also a rule, or a picture of the board
    OPEN = auto()
    CLOSE = auto()
    FENCE = auto()
    TAG = auto()
    ELLIPSIS = auto()


class Entry(NamedTuple):
    kind: Kind
    text: str = ""
    line_ends: int = 0  # how many follow it


_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_COMMENT = re.compile(
    r"(?:^|(?<=[\s,\])]))(?:#(?!\s?\d|[A-Z/0]+[!?,;])|//|/\*|<!--)|(?<=[,\]]) *#|^(?:%|;+ \w)"
)
_RULE = re.compile(r"[-=_*+~|:,;'\"`>\s─━═\x1a]*")
_STRUCTURE = re.compile(
    r"""(?P<FENCE>```+[a-z]*|^~~~+[a-z]*$)
      | (?P<TAG></?(?:final_?)?(?:answer|solution|output|result|moves|think|thinking|reasoning)>)
      | (?P<BLANK></?(?:br|li|ol|ul|pre)\ ?/?>|\\n(?-i:(?!e[wq])))
      | (?P<ELLIPSIS>(?:^[-*>|(\s]{0,8}|(?<=[,;\[\]})])\ ?|(?<=[^A-Za-z]\w)\ |(?<=\w)\ (?=\.+\ \S))
          (?:\.(?:\ ?\.){2,}|[⋮⋯]+|\\[lcv]?dots\b|etc\b|and\ so\ on\b))""",
    re.VERBOSE | re.IGNORECASE,
)
_STACK = r"[\[(][\d, ]{0,200}[\])]"
_BOARD = re.compile(
    rf"[\[(] ?{_STACK}(?:,? ?{_STACK}){{2,25}} ?[\])]|(?<![^ |:]){_STACK}(?:[ |]+{_STACK}){{2,25}}"
)
_PEG_AND_STACK = (
    r"""(?:(?:peg|rod|pole|tower|stack)\ ?\w{1,12}|\b(?-i:[A-Z]))[*'"]*\ ?(?::|=>?|\|)[\s*`]*"""
)
_STACK_LINE = re.compile(rf"(?:\W{{0,8}}{_PEG_AND_STACK}[\[(]?[\d,\ ]*+[\])]?)+\W*", re.I | re.X)
_STACKS_AFTER = re.compile(rf"(?:{_PEG_AND_STACK}{_STACK}\W{{0,4}}?){{3,}}\W*$", re.I | re.X)
_BETWEEN_GROUPS = re.compile(
    r"(?<=[\]})]) ?[,;] ?(?=[\[{(])|(?<=\])\s?(?=\[[^\]]{3})|(?<=\})\s?(?=\{)"
    r"|(?<=[^(]{2}\))\s?(?=\([^)]{3})"
)
_SEPARATORS = tuple(map(re.compile, (";", r"\|", "[,、]", r"(?<=\D)\. |。", " ")))
_WORDS = re.compile(r"[A-Za-z]+|\d+|[^\0-\x7f]+")
_LIST_OPENS = re.compile(r"""\s*(?:[\[{("']|$)""")


def entries_of(line: str) -> list[Entry]:
    """
    >>> [entry.text or entry.kind.name for entry in entries_of("x = [[1, 0], ..., [1, 2]]  # ok")]
    ['x =', 'OPEN', '[1, 0],', 'ELLIPSIS', ', [1, 2]', 'CLOSE']
    """
    text = " ".join(unicodedata.normalize("NFKC", _COLOURS.sub("", line)).split())
    remark = ""
    if comment := _COMMENT.search(text):
        text, remark = text[: comment.start()], text[comment.end() :].lstrip("# (")
    entries = []
    start = 0
    for sign in _STRUCTURE.finditer(text):
        entries += [*_stretch(text[start : sign.start()]), Entry(Kind[sign.lastgroup or ""])]
        start = sign.end()
    entries += _stretch(text[start:])
    if remark.startswith("..."):
        entries.append(Entry(Kind.ELLIPSIS))
    return entries or [Entry(Kind.COMMENT if comment or text.strip(",;\"' ") else Kind.BLANK)]


def _stretch(text: str) -> Iterator[Entry]:
    if len(text) <= LONGEST_ENTRY:
        if _STACK_LINE.fullmatch(text):
            return
        text = _STACKS_AFTER.sub("", text)
    text = _BOARD.sub(_unless_board, text)
    pieces = _BETWEEN_GROUPS.split(text)
    if len(pieces) == 1 and (call := re.search(r"\b\w{1,30}\(", text)):
        pieces = re.split(rf"(?<=\)) ?[,;.]? ?(?={re.escape(call[0])})", text)
    if len(pieces) == 1:
        pieces = _repeated_parts(text)
    for place, piece in enumerate(pieces):
        yield from _peeled(piece, leads=place == 0 and len(pieces) > 1)


def _unless_board(match: re.Match[str]) -> str:
    """Stacks name each disk once, in order of size. Moves keep naming the same few pegs."""
    stacks = [list(map(int, re.findall(r"\d+", stack))) for stack in re.findall(_STACK, match[0])]
    disks = [disk for stack in stacks for disk in stack]
    in_order = all(stack in (sorted(stack), sorted(stack, reverse=True)) for stack in stacks)
    return "" if in_order and 0 not in disks and len(set(disks)) >= len(disks) - 1 else match[0]


def _repeated_parts(text: str) -> list[str]:
    """Split at the first separator that leaves parts of one shape, each able to be a move."""
    splits = [separator.split(text) for separator in _SEPARATORS]
    # With no separator at all, each move may still begin with the same word.
    if (word := re.search(r"[^\W\d_]{2}[a-z]*", text)) and text.count(word[0]) > 2:
        splits.append(re.split(f"(?={re.escape(word[0])})", text))
    for split in splits:
        parts = [part for part in split if part.strip()]
        sizes = [len(_WORDS.findall(part)) for part in parts[:12]]
        if all(not size or sizes.count(size) < 2 for size in sizes):  # Most lines end here.
            continue
        outlines = Counter(_outline(part[:LONGEST_ENTRY], len(parts) > 2) for part in parts[:12])
        outline, count = outlines.most_common(1)[0]
        if outline and count >= max(2, outlines.total() // 2):
            return parts
    return [text]


@lru_cache(maxsize=4096)
def _outline(part: str, is_one_of_many: bool) -> tuple[str, ...]:
    tokens = [t for t in tokens_of(part.lstrip("[{( ")) if t.text or t.shape == RIGHT]
    shape = tuple(token.shape for token in tokens)
    if max(map(shape.count, SLOTS)) >= 2:
        return shape
    # The pegs may be words, which are not known yet.
    if RIGHT in shape and len(shape) >= 3:
        return tuple("" if token.text else RIGHT for token in tokens)
    return (shape[0], str(len(shape))) if is_one_of_many and len(shape) >= 4 else ()


def _peeled(piece: str, *, leads: bool) -> Iterator[Entry]:
    """Take the brackets of a whole list off its first or last element."""
    opened: list[int] = []
    opens = closes = None
    for bracket in re.finditer(r"[\[\]{}()]", piece):
        place = bracket.start()
        if bracket[0] in "[{(":
            opened.append(place)
        elif opened:
            partner = opened.pop()
            if piece[partner] == "[" and re.match(r" ?[\[{(]", piece[partner + 1 : partner + 3]):
                opens, closes = partner, place  # a list of one
        elif bracket[0] != ")" or piece[:place].rstrip()[-1:] in "])}\"'":  # not as in "1) A-C"
            closes = place
            break
    if opens is None:
        outer = [place for place in opened if leads or _LIST_OPENS.match(piece, place + 1)]
        opens = outer[-1] if outer else None
    if opens is not None:
        yield from (*_text(piece[:opens]), Entry(Kind.OPEN))
    yield from _text(piece[0 if opens is None else opens + 1 : closes])
    if closes is not None:
        yield from (Entry(Kind.CLOSE), *_text(piece[closes:].lstrip("]}). ")))


def _text(text: str) -> Iterator[Entry]:
    if not _RULE.fullmatch(text):
        yield Entry(Kind.TEXT, text.strip()[:LONGEST_ENTRY])
