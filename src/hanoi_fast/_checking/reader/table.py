"""The chosen list as a table from entries to moves. Looking the tape up in it gives the moves."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from ..._values.numbers import MAX_DISKS, counted
from ..move_list import NO_SUCH, Batch, MoveList, Stop, quoted
from ..numbering import PegOrder, number_disks, order_pegs
from ..question import Question
from .columns import Columns, find_columns, header_cues, number_in, same_pegs
from .document import Document
from .lists import Listing
from .shapes import SAMPLE_ROWS
from .supports import ON_DISK, disks_among, onto_pegs
from .tape import Numbers
from .tokens import ANY_STEP

Value = TypeVar("Value", bound=Hashable)
_BREAKS = {"elided": "an ellipsis stands in for moves", "truncated": "the list is cut off"}


class Table:
    def __init__(
        self,
        document: Document,
        listing: Listing,
        question: Question,
        stand_ins: dict[str, str],
        notes: list[str],
    ) -> None:
        self._document, self._listing, self._question = document, listing, question
        self._labels = str.maketrans({short: label for label, short in stand_ins.items()})
        self._notes = notes
        self._start, self._end = (
            document.runs[listing.first].start,
            document.runs[listing.last].stop,
        )
        self._is_move = np.array([shape is listing.shape for shape in document.shapes], bool)
        self._prompted = [listing.prompt.last] if listing.prompt else []
        self._uses = (
            document.tape.counts(self._start, self._end, len(self._is_move)) * self._is_move
        )
        self._uses[self._prompted] += 1
        self._rows = {
            entry: tuple(
                slot.translate(self._labels) for slot in document.row(entry, listing.shape)
            )
            for entry in np.flatnonzero(self._uses).tolist()
        }
        self._opening = list(islice(chain.from_iterable(self._entries(self._end)), SAMPLE_ROWS))

    def move_list(self) -> MoveList:
        columns, flaw = self._columns(), self._listing.flaw
        sources, targets, disks = map(self._column, (columns.source, columns.target, columns.disk))
        as_source = same_pegs([*sources.values()], [*targets.values()])
        targets = {entry: as_source[label] for entry, label in targets.items()}
        supports = disks_among({*sources.values(), *targets.values()}, {*disks.values()})
        numbers = {entry: _disk_number(disk) for entry, disk in disks.items()}
        order = self._peg_order(sources, targets, numbers, supports)
        self._notes += order.notes

        table = np.full((len(self._uses), 3 if disks else 2), NO_SUCH, np.uint16)
        ours: dict[int, int] = {}
        if disks:
            uses = self._tally(numbers) + Counter(map(_disk_number, supports))
            ours, notes = number_disks(uses, numbers[self._opening[0]], self._question)
            self._notes += notes
            table[list(numbers), 0] = [ours[number] for number in numbers.values()]
        index = order.peg_of | {s: min(ON_DISK + ours[_disk_number(s)], NO_SUCH) for s in supports}
        table[list(sources), -2] = [index[label] for label in sources.values()]
        table[list(targets), -1] = [index[label] for label in targets.values()]

        def batches() -> Iterator[Batch]:
            stop = min(self._end, flaw.position) if flaw else self._end
            moves: Iterable[Batch] = (
                table.take(entries, axis=0) for entries in self._entries(stop)
            )
            if supports:
                moves = onto_pegs(moves, self._positions(table), lambda move: self._locate(move)[0])
            yield from moves
            if flaw:
                what = quoted(self._as_typed(flaw.text)) if flaw.text else "a stray bracket"
                words = _BREAKS.get(flaw.reason, f"{what} is not a move like the others")
                raise Stop(flaw.reason, words, self._document.line_at(flaw.position))

        return MoveList(batches, self._locate, order.names, self._notes, order.is_natural)

    def _entries(self, stop: int) -> Iterator[Numbers]:
        if self._prompted:
            yield np.array(self._prompted)
        yield from self._document.numbers(self._start, stop, self._is_move)

    def _column(self, slot: int | None) -> dict[int, str]:
        return {} if slot is None else {entry: row[slot] for entry, row in self._rows.items()}

    def _tally(self, column: Mapping[int, Value]) -> Counter[Value]:
        tally: Counter[Value] = Counter()
        for entry, value in column.items():
            tally[value] += int(self._uses[entry])
        return tally

    def _columns(self) -> Columns:
        """Decide the columns from this list alone, and say what was passed over."""
        listing, opening = self._listing, [self._rows[entry] for entry in self._opening]
        columns = find_columns(listing.shape.example, opening, listing.header) or listing.columns
        line, text = self._locate(0)
        if columns.disk is None and "disk" in header_cues(listing.header, len(opening[0]) + 1):
            raise Stop("damaged-move", f"a column of {quoted(listing.header)} is missing", line)
        if not self._question.knows_disks:
            # Any scrap of a solution solves some smaller puzzle, so inferring needs a plain case.
            way_out = "give -n (disks= in Python)"
            if listing.size == 1 and listing.shape.has_words and columns.disk is None:
                words = f"{quoted(text or '')} may be a move or just prose; {way_out}"
                raise Stop("ambiguous", words, line)
            if doubt := listing.doubt:
                prose = quoted(self._as_typed(self._document.entries[doubt.first].text))
                words = f"{prose} may begin something new, or be a damaged move; {way_out}"
                raise Stop("ambiguous", words, self._document.line_at(doubt.start))
        for slot in columns.others:
            self._require_harmless(slot, columns, line)
        if columns.others:
            self._notes.append("Values other than the disk and the two pegs were passed over.")
        if columns.disk is None and columns.step is not None:
            self._notes.append("The number that counts up was read as a step, not as a disk.")
        if listing.prompt:
            self._notes.append(f"Line {line:,} was read as a prompt followed by the first move.")
        if listing.passed_over and not listing.flaw:
            lines = counted(listing.passed_over, "line")
            self._notes.append(f"Passed over {lines} of commentary between the moves.")
        return columns

    def _require_harmless(self, slot: int, columns: Columns, line: int | None) -> None:
        """A spare column may hold figures, grammar, the third peg, or one thing said twice."""
        values = self._column(slot)
        roles = [self._column(role) for role in (columns.source, columns.target, columns.disk)]
        for role in filter(None, roles):
            differing = [entry for entry in values if values[entry] != role[entry]]
            if 0 < len(differing) < len(values) / 4:
                said = quoted(self._as_typed(self._document.entries[differing[0]].text))
                raise Stop("damaged-move", f"{said} contradicts itself")
        names = {value for value in values.values() if not number_in(value)}
        opening = [values[entry] for entry in self._opening]
        by_turns = len(opening) > 3 and opening[2:] == opening[:-2]  # The base case's own wording.
        pegs = {columns.source + 1: roles[0], columns.target + 1: roles[1]}.get(slot, {})
        is_suffix = pegs and len({(pegs[e], values[e]) for e in pegs}) == len({*pegs.values()})
        if names - {*roles[0].values(), *roles[1].values()} and not (by_turns or is_suffix):
            raise Stop(
                "ambiguous",
                f"the words {', '.join(sorted(names)[:3])} vary from move to move, but are neither "
                "pegs nor numbers; number the disks, and word every move alike",
                line,
            )

    def _peg_order(
        self,
        sources: dict[int, str],
        targets: dict[int, str],
        disks: dict[int, int],
        supports: set[str],
    ) -> PegOrder:
        uses = self._tally(sources) + self._tally(targets)
        first, last = self._opening[0], self._document.runs[self._listing.last].last
        if supports:
            # Only the largest disk's own move names the pegs at the tower's two ends.
            first = last = max(disks, key=lambda entry: disks[entry])
            uses = Counter({label: n for label, n in uses.items() if label not in supports})
            if not uses:
                raise Stop("ambiguous", "the plan names disks, but never a peg")
        start, goal = (end if end in uses else min(uses) for end in (sources[first], targets[last]))
        return order_pegs(uses, start, goal, self._question)

    def _positions(self, table: Batch) -> Iterable[int]:
        """Where a PDDL plan's disks start: as given, or under the largest one's first move."""
        question = self._question
        if question.knows_disks:
            return question.puzzle.start.positions
        moves = [row for row in table.tolist() if row[0] <= MAX_DISKS]
        largest, source, _ = max(moves, key=lambda row: row[0], default=(1, 0, 0))
        named = max(
            (end - ON_DISK for row in moves for end in row[1:] if end != NO_SUCH), default=0
        )
        inferred = question.start is None and source < question.pegs and largest >= named
        return [source if inferred else question.start_peg or 0] * max(largest, named)

    def _as_typed(self, text: str) -> str:
        return text.translate(self._labels).replace(ANY_STEP, "#")

    def _locate(self, move: int) -> tuple[int | None, str | None]:
        document, prompt = self._document, self._listing.prompt
        if prompt and move == 0:
            text = document.entries[prompt.last].text
            return document.line_at(prompt.stop - 1), self._as_typed(text)
        move, position = move - len(self._prompted), self._start
        for entries in document.tape.read(self._start, self._end):
            places = np.flatnonzero(self._is_move.take(entries))
            if move < len(places):
                text = document.entries[entries[places[move]]].text
                return document.line_at(position + int(places[move])), self._as_typed(text)
            move, position = move - len(places), position + len(entries)
        return None, None


def _disk_number(value: str) -> int:
    return int(number_in(value)[:12] or -1)
