"""Text that names pegs and disks and yet is no move: comments, boards, time stamps and titles."""

import re
from collections.abc import Iterator
from functools import lru_cache

from .words import ARROW, cue_in, expression

COMMENT = re.compile(
    r"(?:^|(?<=[\s,\])]))(?:#(?!\s?\d|[A-Z/0]+[!?,;])|//|/\*|<!--)|(?<=[,\]]) *#|^\s*(?:%|;+ \w)"
)
_COMMENT_MARK = re.compile("[#/<%;]")  # Most lines have none, and this is much quicker to find.
STAMP = re.compile(  # A search is quicker for an expression that starts with a plain class.
    r"\d(?:\d{3}[-/]\d\d[-/]\d\d(?:[T ]\d\d:[\d:.,]++Z?)?|(?<!\d\d)\d?:\d\d:\d\d[\d.,]*+Z?"
    r"|(?<![\d.]\d)\d*+\.(?:\d{3,}+|\d++ ?m?s\b))"
)
STACK = r"[\[(][\d, ]{0,400}+[\])]"
_STACKS = re.compile(
    rf"[\[(] ?{STACK}(?>(?:,? ?{STACK}){{2,25}}) ?[\])]"
    rf"|(?<![^ |:=]){STACK}(?>(?:[ |]++{STACK}){{2,25}})"
    rf"|\b(?>(?:\w++ ?[:=] ?{STACK}[ ,;|]*+){{3,26}})"
)
_PEG = rf"(?:{expression('peg')} ?\w{{1,12}}+|\b[A-Z]|{expression('first', 'second', 'third')})"
# A peg's name, and its disks: in brackets, or bare and to the end of the line or the next peg.
NAMED_STACK = re.compile(
    rf"""(?<![A-Za-z])({_PEG})[*'"]*+ ?(?::|=>?|\|)[ *`]*+"""
    rf"({STACK}|(?i:empty)|[\d, ]*+(?=\s*$|[|;]|{_PEG} ?[:=]))"
)
_STACK_MARK = re.compile(r"[:=|]>?[ *`]*+(?:[\[(\deE|;]|$)")
# As quick a test, for both kinds of board.
_BOARD_MARK = re.compile(r"[\[(:=|]>?[ *`]*+(?:[\[(\])\deE|;]|$)")
_LEADS_TO = re.compile(rf"(?:{expression('target')}|{ARROW.pattern}|-)\W*+$")
_TITLE_CELL = re.compile(r"""[\s"'*#]*+([^\W\d]{2,}+(?:[ -][^\W\d]{2,}+){0,2})[\s"'*]*+""")


def without_comment(line: str) -> str:
    comment = _COMMENT_MARK.search(line) and COMMENT.search(line)
    return line[: comment.start()] if comment else line


def boards_in(line: str) -> Iterator[re.Match[str]]:
    """Whole boards, and single pegs with their disks."""
    found = list(NAMED_STACK.finditer(line)) if _STACK_MARK.search(line) else []
    wholes = [match for match in _STACKS.finditer(line) if _is_board(match[0])]
    if wholes and len(found) < 3:
        yield from wholes
    elif found:
        rest = NAMED_STACK.sub("", line)
        # Bare numbers count only with no other words about: "from A: 3" is no board.
        is_alone = len(found) > 2 or not any(map(str.isalnum, rest))
        for match in found:
            is_a_target = _LEADS_TO.search(line[: match.start()][-20:])
            if is_alone or (match[2][:1] in ("[", "(") and _is_pile(match[2]) and not is_a_target):
                yield match


def without_boards(line: str, mark: str = " ") -> str:
    if _BOARD_MARK.search(line):
        for start, end in sorted({board.span() for board in boards_in(line)}, reverse=True):
            line = line[:start] + mark + line[end:]
    return line


def stacks_in(board: str) -> list[list[int]]:
    return [_disks_in(stack) for stack in re.findall(STACK, board)]


def _disks_in(stack: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", stack)))


def _is_board(text: str) -> bool:
    """Stacks name each disk once, give or take a slip. Moves keep naming the same few pegs."""
    stacks = stacks_in(text)
    disks = [disk for stack in stacks for disk in stack]
    repeats, is_even = len(disks) - len(set(disks)), len({*map(len, stacks)}) == 1
    return repeats <= (0 not in disks) and not (is_even and len(stacks[0]) > 1 and repeats)


def _is_pile(stack: str) -> bool:
    disks = _disks_in(stack)
    return 0 not in disks and disks in (sorted(set(disks)), sorted(set(disks))[::-1])


def cells_of(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    cell = rf"""(?:^|(?<=[{delimiter}]))( *"[^"]*+" *(?=[{delimiter}]|$)|[^{delimiter}]*+)"""
    return re.findall(cell, line.strip("| ") if delimiter == "|" else line)


@lru_cache(maxsize=256)
def title_row(line: str) -> tuple[str, list[str | None]] | None:
    """If the line heads a table of moves: its delimiter, and what each column holds."""
    delimiter = next((mark for mark in "|\t;," if mark in line), " ")
    titles = [_TITLE_CELL.fullmatch(cell) for cell in cells_of(line, delimiter)]
    cues = [title and cue_in(title[1]) for title in titles]
    if delimiter == " " and (
        len(cues) > 6 or cues.count(None) > 1 or re.search(r"\d|\b\w\b", line)
    ):
        return None
    return (delimiter, cues) if cues.count("source") == cues.count("target") == 1 else None
