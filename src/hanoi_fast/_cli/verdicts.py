"""Verdicts on many files: in words, as a table, as JSON or as a gradebook."""

import csv
import json
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from glob import glob
from pathlib import Path

from .._board.text import cells
from .._checking.judge import unreadable
from .._checking.move_list import Stop
from .._checking.verify import verify
from .._values.labels import printable, spreadsheet_text
from .._values.numbers import brief, counted, digits
from .._values.puzzle import as_json
from .._values.verdict import Verdict
from .options import labels_of, puzzle_of

Results = list[tuple[str, Verdict]]
_FIELDS = (
    *("status", "solved", "legal_moves", "reason", "line"),
    *("optimal_length", "remaining", "first_detour"),
)


def verdict_on(name: str, args: Namespace) -> Verdict:
    labels = labels_of(args)
    puzzle = puzzle_of(args)
    try:
        if name == "-" and sys.stdin is None:
            raise OSError("standard input is closed")
        source = sys.stdin.buffer if name == "-" else Path(name)
        return verify(source, **puzzle, labels=labels, encoding=args.encoding)
    except OSError as error:
        return unreadable(Stop("cannot-open", f"{name}: {error.strerror or error}"), None)


def exit_status(verdicts: Iterable[Verdict]) -> int:
    return max(0 if v.solved else 2 if v.status == "unreadable" else 1 for v in verdicts)


def report(args: Namespace) -> None:
    results = [(name, verdict_on(name, args)) for name in _expanded(args.files)]
    args.status = exit_status(verdict for _, verdict in results)
    if args.json:
        _print_json(results)
    elif args.csv:
        _print_csv(results)
    elif len(results) == 1:
        print(results[0][1])
    else:
        _print_table(results)


def _expanded(names: list[str]) -> Iterable[str]:
    """Windows shells leave wildcards to the program."""
    for name in names:
        yield from [name] if os.path.exists(name) else sorted(glob(name)) or [name]


def _print_json(results: Results) -> None:
    for name, verdict in results:
        record = {
            "file": name,
            **{field: getattr(verdict, field) for field in _FIELDS},
            "state": verdict.state and verdict.state.stacks,
            "puzzle": verdict.puzzle and as_json(verdict.puzzle),
            "message": " ".join(verdict._sentences),
            "notes": verdict.notes,
        }
        # json.dumps refuses integers of over 4,300 digits.
        members = (
            f'"{key}": {digits(value) if type(value) is int else json.dumps(value)}'
            for key, value in record.items()
        )
        print("{" + ", ".join(members) + "}")


def _print_csv(results: Results) -> None:
    def cell(value: object) -> str:
        if value is None or isinstance(value, bool):
            return {None: "", True: "true", False: "false"}[value]
        return digits(value) if isinstance(value, int) else spreadsheet_text(printable(str(value)))

    # Quote everything: a spreadsheet that splits at semicolons could find a formula after one.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_ALL)
    print(",".join(["file", *_FIELDS, "disks", "message", "notes"]))
    for name, verdict in results:
        row = [name, *(getattr(verdict, field) for field in _FIELDS)]
        row += (
            verdict.puzzle and verdict.puzzle.disks,
            *map(" ".join, (verdict._sentences, verdict.notes)),
        )
        writer.writerow(map(cell, row))


def _print_table(results: Results) -> None:
    rows = [("File", "Status", "Disks", "Moves", "Details")]
    for name, verdict in results:
        disks = brief(verdict.puzzle.disks) if verdict.puzzle else ""
        details = "" if verdict.status == "optimal" else verdict._sentences[0]
        moves = brief(verdict.legal_moves)
        rows.append((printable(name), verdict.status, disks, moves, printable(details)))
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    for name, status, disks, moves, details in rows:
        padded = name + " " * (widths[0] - cells(name))
        figures = f"{disks:>{widths[2]}}  {moves:>{widths[3]}}"
        print(f"{padded}  {status:<{widths[1]}}  {figures}  {details}".rstrip())
    tally = Counter(verdict.status for _, verdict in results)
    summary = ", ".join(f"{count} {status}" for status, count in tally.most_common())
    print(f"\n{counted(len(results), 'file')}: {summary}.")
