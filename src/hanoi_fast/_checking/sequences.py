"""Moves that are already data: arrays, and iterables of triples or pairs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from .._values.numbers import brief, whole
from .move_list import BATCH_MOVES, NO_SUCH, Batch, MoveList, Stop, quoted
from .numbering import PegOrder, order_pegs
from .question import Question

_ITEMS_AT_A_TIME = 1 << 14


def from_array(array: Any, question: Question) -> MoveList:
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"an array of moves must hold integers, not {array.dtype}")
    if array.size and (array.ndim != 2 or array.shape[1] not in (2, 3)):
        raise ValueError(f"an array of moves must have shape (n, 3) or (n, 2), not {array.shape}")
    numbered = _numeric_labels(question)

    def batches() -> Iterator[Batch]:
        for start in range(0, len(array) if array.size else 0, BATCH_MOVES):
            given = rows = array[start : start + BATCH_MOVES]
            if given.dtype not in (np.uint8, np.uint16) or numbered:
                rows = given.astype(np.uint16)
                rows[rows != given] = NO_SUCH
            if numbered:
                matches = [given[:, -2:] == label for label in numbered]
                rows[:, -2:] = np.select(matches, list(numbered.values()), NO_SUCH)
            yield np.ascontiguousarray(rows)

    return MoveList(batches, lambda index: (None, str(array[index].tolist())), question.names)


def _numeric_labels(question: Question) -> dict[int, int]:
    """Labels such as 1, 2, 3, which change what a peg's number means."""
    numbered = {
        int(label): peg
        for peg, label in enumerate(question.labels or ())
        if re.fullmatch("-?[0-9]+", label)
    }
    return {} if all(label == peg for label, peg in numbered.items()) else numbered


def from_items(items: Iterator[Any], question: Question) -> MoveList:
    """Items are drawn only as far as the judge gets, unless something is to be inferred."""
    opening = list(map(_fields, islice(items, _ITEMS_AT_A_TIME)))
    columns = 2 if opening and len(opening[0]) == 2 else 3
    order = _order(opening, columns, question)
    if not order.is_natural:  # Then the last move names the goal, so it takes the whole list.
        opening += map(_fields, items)
        order = _order(opening, columns, question)
    numbered = _numeric_labels(question)
    kept: list[Batch] = []
    stops: list[Stop] = []
    rest = chain(opening, map(_fields, items))
    drawn = 0

    def peg(label: Any) -> int:
        if isinstance(label, str) or order.peg_of:
            name = label if isinstance(label, str) else brief(whole(label, "a peg"))
            return order.peg_of.get(
                name, order.names.index(name) if name in order.names else NO_SUCH
            )
        return numbered.get(whole(label, "a peg"), NO_SUCH) if numbered else _number(label)

    def row(fields: tuple[Any, ...]) -> list[int]:
        if len(fields) != columns:
            raise TypeError
        return [*map(_number, fields[:-2]), peg(fields[-2]), peg(fields[-1])]

    def batches() -> Iterator[Batch]:
        nonlocal drawn
        yield from kept
        while not stops and (some := list(islice(rest, _ITEMS_AT_A_TIME))):
            rows = []
            try:
                for fields in some:
                    rows.append(row(fields))
            except TypeError:
                form = "(source, target)" if columns == 2 else "(disk, source, target)"
                stops.append(Stop("damaged-move", f"item {drawn + len(rows) + 1:,} is not {form}"))
            drawn += len(rows)
            batch = np.array(rows, np.uint16).reshape(-1, columns)
            if not (question.knows_disks and order.is_natural):
                kept.append(batch)
            yield batch
        if stops:
            raise stops[0]

    return MoveList(batches, lambda _: (None, None), order.names, order.notes, order.is_natural)


def _fields(item: Any) -> tuple[Any, ...]:
    if isinstance(item, dict | set | frozenset) or not hasattr(item, "__iter__"):
        return ()
    return tuple(islice(item, 4))


def _number(value: Any) -> int:
    number = value if type(value) is int else whole(value, "a number")
    return number if 0 <= number < NO_SUCH else NO_SUCH


def _order(items: list[tuple[Any, ...]], columns: int, question: Question) -> PegOrder:
    moves = [fields for fields in items if len(fields) == columns]
    if not moves or not isinstance(moves[0][-2], str):
        return PegOrder({}, question.names, [])
    labels = [label for move in moves for label in move[-2:] if isinstance(label, str) and label]
    if not labels:
        raise Stop("damaged-move", f"the first item, {quoted(repr(moves[0]))}, names no pegs")
    return order_pegs(Counter(labels), labels[0], labels[-1], question)
