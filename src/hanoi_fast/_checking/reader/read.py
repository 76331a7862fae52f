"""The reader's stages, in order."""

import unicodedata
from collections.abc import Iterable

from ..move_list import MoveList, Stop
from ..question import Question
from .decode import blocks
from .document import Document
from .lists import Finder
from .scan import Scanner
from .table import Table
from .tape import Tape
from .tokens import tokens_of


def read(
    chunks: Iterable[str | bytes], encoding: str | None, question: Question, tape: Tape
) -> MoveList:
    notes: list[str] = []
    stand_ins = _stand_ins(question.labels or ())
    scanner = Scanner(tape, stand_ins)
    scanner.scan(blocks(chunks, encoding, notes))
    labels = [stand_ins.get(label, label) for label in question.labels or ()]
    document = Document(list(scanner.entries), tape, labels)
    lists = Finder(document).lists()
    if not lists:
        if question.knows_disks and question.puzzle.start == question.puzzle.goal:
            return MoveList(list, lambda _: (None, None), question.names, notes)
        raise Stop("no-moves", "no list of moves was found")
    if len(lists) > 1:
        notes.append(f"The text holds {len(lists):,} lists of moves, and the last was judged.")
    return Table(document, lists[-1], question, stand_ins, notes).move_list()


def _stand_ins(labels: Iterable[str]) -> dict[str, str]:
    """A label that would not survive as one token is swapped for a private character."""
    return {
        label: chr(0xE000 + peg)
        for peg, label in enumerate(labels)
        if [token.text for token in tokens_of(unicodedata.normalize("NFKC", label))] != [label]
        and not (label.isascii() and label.isdecimal())
    }
