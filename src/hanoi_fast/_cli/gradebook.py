"""The command `grade`: a table of programs by sizes, and why each one that fails does."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from .._checking.diagnosis import WRONG_COUNT
from .._checking.grading import Grade, grades
from .._checking.verdict import account_of
from .._model.board.text import cells
from .._model.numbers import quantity
from .._model.puzzle import Puzzle
from .._model.question import Question
from .._model.text import printable
from .options import puzzle_of, reading_of
from .progress import progress
from .verdicts import Record, csv_record, expanded, json_record, print_csv, print_json

_MARKS = {
    "passed": "✓",
    "wrong": "✗",
    "unreadable": "?",
    "timeout": "T",
    "crashed": "C",
    "too-much-output": "F",
    "cannot-start": "-",
}
_LEGEND = {"timeout": "out of time", "too-much-output": "flooded", "cannot-start": "cannot start"}


def grade(args: Namespace) -> None:
    puzzles = [_puzzle(args, disks) for disks in args.sizes]
    graded = grades(
        list(expanded(args.files)), puzzles, args.command, args.timeout, reading_of(args)
    )
    with progress(), closing(graded):
        programs = list(graded)
    runs = [run for program in programs for run in program]
    args.status = 0 if all(run.passed for run in runs) else 1
    if args.json:
        print_json({**json_record(run.file, run.verdict), **_more(run, args)} for run in runs)
    elif args.csv:
        print_csv([{**csv_record(run.file, run.verdict), **_more(run, args)} for run in runs])
    else:
        _print_table(programs, args.sizes)
        _print_failures(programs, args)


def _puzzle(args: Namespace, disks: int) -> Puzzle:
    given = {"start": None, "goal": None, "pegs": None, "rule": "classic", **puzzle_of(args)}
    return Question(disks, **given, labels=reading_of(args)["labels"]).puzzle


def _more(run: Grade, args: Namespace) -> Record:
    fields: Record = {"disks": run.disks, "passed": run.passed, "run": run.ending.outcome}
    return {"message": words, **fields} if (words := _misbehaviour(run, args)) else fields


def _misbehaviour(run: Grade, args: Namespace) -> str | None:
    way_out = "" if args.command else " To run it some other way, give --run."
    words = {
        "timeout": f"It was stopped after {args.timeout:g} s. For more time, give --timeout.",
        "crashed": f"It crashed ({run.ending.detail}).",
        "too-much-output": "It printed far more than any solution needs, and was stopped.",
        "cannot-start": f"It cannot be started: {run.ending.detail}.{way_out}",
    }.get(run.ending.outcome)
    return words and printable(words) + " Its moves were right." * run.verdict.solved


def _kind(run: Grade) -> str:
    if run.ending.outcome != "ok":
        return run.ending.outcome
    return (
        "passed" if run.passed else "unreadable" if run.verdict.status == "unreadable" else "wrong"
    )


def _print_table(programs: list[list[Grade]], sizes: list[int]) -> None:
    rows = [["Disks", *map(str, sizes), "Passed"]]
    for runs in programs:
        score = f"{sum(run.passed for run in runs)}/{len(runs)}"
        rows.append([printable(runs[0].file), *(_MARKS[_kind(run)] for run in runs), score])
    name_width, width = max(cells(row[0]) for row in rows), len(str(sizes[-1]))
    for name, *marks, score in rows:
        padded = name + " " * (name_width - cells(name))
        print(padded, *(mark.rjust(width + 1) for mark in marks), f" {score:>6}")
    seen = {_kind(run) for runs in programs for run in runs}
    print("\n" + "   ".join(f"{_MARKS[k]} {_LEGEND.get(k, k)}" for k in _MARKS if k in seen))


def _print_failures(programs: list[list[Grade]], args: Namespace) -> None:
    failures = [run for runs in programs if (run := next((r for r in runs if not r.passed), None))]
    for run in failures:
        sentences, words = account_of(run.verdict).sentences, _misbehaviour(run, args)
        _print_about(run, words or sentences[0])
        if not words:
            more = sentences[1:] if run.verdict.status == "unreadable" else ()
            for line in *more, *run.verdict.notes:
                print(f"  {printable(line)}")
    for runs in programs:
        if all(run.passed for run in runs) and (remark := next(_remarks(runs), None)):
            _print_about(*remark)
    print(f"\n{len(programs) - len(failures):,} of {quantity(len(programs), 'program')} passed.")


def _remarks(runs: list[Grade]) -> Iterator[tuple[Grade, str]]:
    """A wrong count or a detour fails nobody, but a teacher will want to know."""
    for run in runs:
        yield from ((run, note) for note in run.verdict.notes if WRONG_COUNT in note)
        if run.verdict.status == "solved" and run.verdict.optimal_length is not None:
            yield run, account_of(run.verdict).sentences[0]


def _print_about(run: Grade, words: str) -> None:
    print()
    print(printable(f"{run.file}, {quantity(run.disks, 'disk')}: {words}"))
