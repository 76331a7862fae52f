"""Runs programs at several sizes, and checks what each prints by one reading of its own."""

import os
import re
import shlex
import sys
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, NamedTuple

from .._formats.reading.move_list import Stop
from .._model.numbers import size_in_words
from .._model.puzzle import Puzzle
from .._solvers.choice import solver_for
from .._system.files import suffix_of
from .._system.processes import Ending, run_limited
from .._system.progress import report
from .._system.threads import core_count
from .judge import unreadable
from .verdict import Verdict
from .verify import verify

# A program may print this much, and so much more for each move that is needed, up to the most.
_FREE_BYTES, _BYTES_A_MOVE, _MOST_BYTES = 16 * 10**6, 500, 4 * 10**9


class Grade(NamedTuple):
    file: str
    disks: int
    ending: Ending
    verdict: Verdict

    @property
    def passed(self) -> bool:
        return self.ending.outcome == "ok" and self.verdict.solved


class _Run(NamedTuple):
    puzzle: Puzzle
    output: Path
    ending: Future[Ending]


def grades(
    files: list[str],
    puzzles: list[Puzzle],
    command: str | None,
    seconds: float,
    reading: dict[str, Any],
) -> Generator[list[Grade], None, None]:
    """Each program's grades, in the order of `puzzles`, which rise. `reading` is for `verify`."""
    words, stop, workers = _words_of(command), Event(), max(2, core_count())
    verify("", puzzles[0], **reading)  # A bad option fails before anything is run.
    limits = list(map(_most_bytes, puzzles))
    started: deque[tuple[str, list[_Run]]] = deque()
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ThreadPoolExecutor(workers) as pool,
    ):

        def run(file: str, puzzle: Puzzle, most_bytes: int, output: Path) -> Ending:
            if not os.path.isfile(file):
                is_a_folder = os.path.isdir(file)
                cause = "it is a folder; name its files" if is_a_folder else "there is no such file"
                return Ending("cannot-start", cause)
            line, typed = _command_line(words, file, puzzle.disks)
            return run_limited(
                line, typed, output, seconds=seconds, most_bytes=most_bytes, stop=stop
            )

        def start(number: int, file: str) -> Iterator[_Run]:
            for puzzle, most_bytes in zip(puzzles, limits, strict=True):
                output = Path(folder, f"{number}-{puzzle.disks}")
                yield _Run(puzzle, output, pool.submit(run, file, puzzle, most_bytes, output))

        try:
            waiting, done = deque(enumerate(files)), 0
            while waiting or started:
                while waiting and len(started) <= workers:  # Outputs wait on the disk, so few do.
                    number, file = waiting.popleft()
                    started.append((file, list(start(number, file))))
                file, runs = started.popleft()
                for each in runs:
                    while not wait([each.ending], 0.2).done:
                        report("runs", done, len(files) * len(puzzles))
                    report("runs", done := done + 1, len(files) * len(puzzles))
                yield _judged(file, runs, reading)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _words_of(command: str | None) -> list[str] | None:
    if command is None:
        return None
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if sys.platform == "win32" else lexer.escape  # There, paths have backslashes.
    try:
        words = list(lexer)
    except ValueError as error:
        raise ValueError(f"--run cannot be split into words: {str(error).lower()}") from None
    if "{file}" not in command:
        raise ValueError('--run must say where the file goes, as in --run "java {file}"')
    return words


def _command_line(words: list[str] | None, file: str, disks: int) -> tuple[list[str], bytes]:
    """The arguments, and what to type. A full path cannot be taken for an option."""
    values = {"{file}": os.path.abspath(file), "{n}": str(disks)}
    if words is None:
        return [*[sys.executable] * (suffix_of(file) == ".py"), values["{file}"]], b"%d\n" % disks
    line = [re.sub(r"\{file\}|\{n\}", lambda field: values[field[0]], word) for word in words]
    return line, b"" if any("{n}" in word for word in words) else b"%d\n" % disks


def _most_bytes(puzzle: Puzzle) -> int:
    moves = solver_for(puzzle).known_distance() or 2**puzzle.disks
    return min(_FREE_BYTES + _BYTES_A_MOVE * moves, _MOST_BYTES)


def _judged(file: str, runs: list[_Run], reading: dict[str, Any]) -> list[Grade]:
    """The largest size that ended well has the most to go on, so its reading serves for all."""
    found: dict[int, Grade] = {}
    model: Verdict | None = None
    for run in sorted(
        runs, key=lambda run: (run.ending.result().outcome != "ok", -run.puzzle.disks)
    ):
        ending = run.ending.result()
        verdict = _verdict(run, ending, {**reading, **_reading_like(model, run.puzzle, reading)})
        if model is None and verdict.template and verdict.legal_moves > 2:
            model = verdict
        found[run.puzzle.disks] = Grade(file, run.puzzle.disks, ending, verdict)
        with suppress(OSError):
            run.output.unlink()
    return [found[run.puzzle.disks] for run in runs]


def _reading_like(model: Verdict | None, puzzle: Puzzle, given: dict[str, Any]) -> dict[str, Any]:
    if model is None or given["format"] or given["template"] or given["strict"]:
        return {}
    assert model.template and model.puzzle
    # Where the disks count from the largest, the smallest one's number depends on the size.
    more = puzzle.disks - model.puzzle.disks
    template = re.sub(
        r"\{(\d+)-disk", lambda field: f"{{{int(field[1]) + more}-disk", model.template
    )
    try:
        verify("", puzzle, template=template, labels=model.labels)
    except ValueError:  # Not all that is sniffed can be given.
        return {}
    return {"template": template, "labels": model.labels}


def _verdict(run: _Run, ending: Ending, reading: dict[str, Any]) -> Verdict:
    if ending.outcome == "cannot-start":
        return unreadable(Stop("cannot-open", f"it cannot be started: {ending.detail}"), run.puzzle)
    if ending.outcome == "too-much-output":
        words = f"it printed over {size_in_words(_most_bytes(run.puzzle))}, and was stopped"
        return unreadable(Stop("too-large", words), run.puzzle)
    return verify(run.output, run.puzzle, **reading)
