"""Whether text in or beside a list may be passed over. It may only if it cannot be a move."""

import re
from functools import lru_cache
from itertools import pairwise

from ..._model.text import quoted
from ..format import Format
from ..reading.listing import ELLIPSIS, elided
from ..reading.move_list import Stop
from ..template import PEG_FIELDS, pieces_of
from .pictures import COMMENT, STAMP, title_row, without_boards, without_comment
from .tidy import plain
from .words import ARROW, DOUBT, TASK, any_of, expression

_CODE = re.compile(
    r"\b\w++\((?>(?:[^(),]*+,){3,})[^()]*+\)"  # hanoi(3, A, B, C)
    r"|^>>> \w++\([^()]*+\)$"  # >>> move(3, 1, 3)
    r"|^(?:\S*+(?<=\$) |(?:PS )?[A-Z]:\\[^>]*+>)[\w ./\\-]*+$"  # $ python3 hanoi.py 3
    r"|\b[A-Z]:\\\S*+|\b\w++\.[a-z]{1,4}\b"  # C:\hw or a.exe
)
_DISK_NUMBER = (
    rf"{expression('disk')}[\s#=:子\[]*+-?\d++|(?<!\d)\d++ ?号?[圆圓]?{expression('disk')}"
)
NAMES_A_DISK = re.compile(_DISK_NUMBER)
# Numbers that are neither pegs nor disks: amounts, steps, formulas, ranges and citations.
_FIGURE = re.compile(
    rf"(?<![\d,])\d[\d,]*+ ?{expression('disks', 'count')}"
    rf"|{expression('step', 'disks', 'count')}[\s#=:]*+\d++|\b[nN] ?= ?\d++"
    r"|\d ?(?:\^|\*\*)[\w{}()]*+(?: ?- ?1)?|(?<!\d)\d++(?:[-–]\d\d++|\.\d++)|\[\d++\]"
)
_HINTS_AT_A_DISK = re.compile(rf"{expression('disk', 'size')}|(?<![\w.])[dD]?\d++(?!\w)")
_COMMAND = re.compile(
    rf"[\W\d]*+(?:{expression('command')}.*?(?:{expression('source', 'target')}|\bon\b)|(?i:undo))"
)
_SETTING = re.compile(rf"{expression('first', 'second', 'third')}(?: \w++)? ?[:=]")
# "Tower moved" or "Moving the stack from", but not "Tower A"
_THE_WHOLE = rf"(?:\w++ ){{0,3}}{expression('whole')} (?i:\w*ed|is|was|has|from)\b"
_USUAL_PEG = rf"(?:{expression('first', 'second', 'third')}|\b[A-Z0-9]\b)"
_USUAL_JOURNEY = re.compile(
    rf"{expression('source')}(?: the| peg){{0,2}} {_USUAL_PEG}.{{0,20}}?"
    rf"{expression('target')}(?: the| peg){{0,2}} {_USUAL_PEG}"
    rf"|{_USUAL_PEG} ?-{{0,9}}(?:{ARROW.pattern})-{{0,9}} ?{_USUAL_PEG}"
)
_DIRECTION = re.compile(f"{expression('source', 'target')}|{ARROW.pattern}")
# "Disks? " or "disks>> "
_PROMPT = re.compile(r"[^\W\d_].*[:?][\s*;\"']*+$|[^\W\d_]{2}\s*+(?:>++|=)\s*+$")
_NUMBER_GOES_ON = re.compile(r"[-+/|]\d")  # as after the 1 of 1/2
_GARBLED = re.compile(r"[\W\d_]*?[?@%!\ufffd][\W\d_]*+")


def is_ellipsis(text: str) -> bool:
    comment = COMMENT.search(text)
    code, remark = (text[: comment.start()], text[comment.end() :]) if comment else (text, "")
    return bool(ELLIPSIS.search(code)) or remark.lstrip("# (").startswith("...")


def flaw_in(text: str, line: int) -> Stop:
    """What is wrong with text that stands where only moves may."""
    if is_ellipsis(text):
        return elided(line)
    return Stop("damaged-move", f"{quoted(text)} is not a move like the others", line)


def is_about_the_tower(text: str) -> bool:
    return bool(TASK.search(text) or re.match(_THE_WHOLE, text))


def is_prompt(text: str) -> bool:
    """Whether text that stands before a move on its line ends as a prompt or a heading does."""
    return bool(_PROMPT.search(text[-200:]))


class OtherText:
    """Judges text by the pegs' labels, and by how a move begins."""

    def __init__(self, form: Format) -> None:
        labels = [plain(label).strip() for label in form.labels]
        self._peg_of = {label.lower(): peg for peg, label in reversed(list(enumerate(labels)))}
        numbers = [re.escape(label) for label in labels if label.lstrip("-").isdecimal()]
        names = any_of([label for label in labels if not label.lstrip("-").isdecimal()])
        # In another case than its label's, "a" before a word is the article.
        peg = rf"{names}|(?!a (?!to\b)[a-z]{{2}})(?i:{names})"
        peg += rf"|(?<![\d.])(?:{'|'.join(numbers)})(?!\.?\d)" * bool(numbers)
        self._peg = re.compile(peg)
        gap = r"\s\s++" if numbers else r"\s++"
        self._label_row = re.compile(gap.join(map(re.escape, labels[:3])) + r"(?:\s++\S++)*")
        self._opening = re.compile(_opening(form, peg), re.I)

    def pegs_in(self, text: str) -> list[int]:
        text = _FIGURE.sub(" ", NAMES_A_DISK.sub(" ", STAMP.sub(" ", without_boards(text))))
        return [self._peg_of.get(name.lower(), -1) for name in self._peg.findall(text)]

    def is_remark(self, text: str) -> bool:
        """Whether words may be added to a move: they name no peg, and cast no doubt on it."""
        if _NUMBER_GOES_ON.match(text):
            return False
        text = without_comment("," + text)  # Some marks begin a comment only at a line's start.
        return not (self.pegs_in(text) or DOUBT.search(text) or ARROW.search(without_boards(text)))

    def could_be_a_move(self, line: str) -> bool:
        text = without_comment(line).strip(" \t*`")
        if not text or text.endswith(":") or self._label_row.fullmatch(text):
            return False
        text = _CODE.sub(" ", STAMP.sub(" ", without_boards(text)))
        pegs, rest = self.pegs_in(text), self._peg.sub(" ", _FIGURE.sub(" ", text))
        opening = self._opening.match(text)
        is_like_a_move = (
            len(pegs) > 1
            or (pegs and (ARROW.search(text) or _HINTS_AT_A_DISK.search(rest)))
            or _USUAL_JOURNEY.search(text)
            or (opening and not TASK.search(text, opening.end()))
            or (_COMMAND.match(text) and not (TASK.search(text) or title_row(line)))
        )
        title = is_like_a_move and title_row(line)
        is_a_title = title and (title[0] != " " or not (pegs or None in title[1]))
        return bool(is_like_a_move and not is_a_title)

    def may_be_added(self, text: str) -> bool:
        """To a move's line, within a list."""
        return self.is_remark(text) and not is_ellipsis(text)

    def may_stand_between(self, line: str) -> bool:
        """A lone peg, or marks that are no word, rule or drawing, may be what is left of a move."""
        is_garbled = _GARBLED.fullmatch(without_comment(line)) or self._peg.fullmatch(line.strip())
        return not (is_garbled or is_ellipsis(line) or self.could_be_a_move(line))

    def states_the_task(self, line: str, start: int, goal: int) -> bool:
        """Whether the line is about the whole tower, and any journey in it is the list's own."""
        line = line.rpartition("?")[2]
        pegs, has_direction = self.pegs_in(line), _DIRECTION.search(self._peg.sub(" ", line))
        names_every_peg = len(pegs) == len({*pegs}) > 2 and pegs[0] == start and not has_direction
        is_about_all = is_about_the_tower(line) or names_every_peg
        if not (is_about_all or _SETTING.findall(line)[2:]) or NAMES_A_DISK.search(line):
            return False
        if len(pegs) > 1 and (has_direction or len(pegs) == 2):
            return pegs[0] == start and goal in pegs[1:]
        return True

    def goes_on_from(self, line: str, peg: int) -> bool:
        """Whether the line reads as one more move, off the peg on which a list ended."""
        pegs, ending = self.pegs_in(line), line.rstrip(" .!*`)]")[-30:]
        ends_in_a_peg = any(name.end() == len(ending) for name in self._peg.finditer(ending))
        is_a_move = len(pegs) == 2 and pegs[0] == peg != pegs[1] and ends_in_a_peg
        return is_a_move and not (TASK.search(line) or DOUBT.search(line))


other_text_of = lru_cache(maxsize=64)(OtherText)


def _opening(form: Format, peg: str) -> str:
    """An expression for a move's beginning, up to the mark or word after its first disk or peg."""
    opening = ""
    pieces = pieces_of(form.template, reading=True) if form.template else []
    for piece, following in pairwise(pieces):
        opening += _loosely(piece.text)
        if piece.field in PEG_FIELDS:
            opening += f"(?:{peg})"
        else:
            opening += r"-?\d[\d,]*" if piece.field else r"[^\n]{0,100}?"
        if piece.field in ("disk", *PEG_FIELDS):
            if re.search(r"\w\w", piece.text):
                return opening
            after = re.match(r"\s*(\w+|\S)?", plain(following.text))
            return opening + (_loosely(after[1]) if after and after[1] else r"\s++(?:\S$|\W|None)")
    return "(?!)"


def _loosely(text: str) -> str:
    return r"[\s*`]*+".join(["", *map(re.escape, re.findall(r"\w+|\S", plain(text))), ""])
