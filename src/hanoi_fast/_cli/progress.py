"""A progress bar that appears only once a job turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from .._model.numbers import short_number
from .._system.progress import listener
from .._system.streams import is_terminal

_PATIENCE_SECONDS = 0.5
_Update = Callable[[str, int, int | None], None]


@contextmanager
def progress(*, wanted: bool = True) -> Iterator[None]:
    """Show what long jobs report, on a terminal. Nothing else may be printed meanwhile."""
    due = monotonic() + _PATIENCE_SECONDS
    update: _Update | None = None

    def listen(unit: str, done: int, total: int | None) -> None:
        nonlocal update
        if update is None and done != total and monotonic() > due:
            update = cleanup.enter_context(_bar())
        if update:
            update(unit, done, total)

    with ExitStack() as cleanup:
        if wanted and is_terminal(sys.stderr):
            cleanup.callback(listener.reset, listener.set(listen))
        yield


@contextmanager
def _bar() -> Iterator[_Update]:
    from rich.console import Console
    from rich.progress import Progress

    def update(unit: str, done: int, total: int | None) -> None:
        words = f"{done:,} of {short_number(total)} {unit}" if total else f"{done:,} {unit}"
        # Rich works in floats, and nobody waits for the end of more than this.
        is_known = total is not None and total < 10**15
        bar.update(task, description=words, completed=done, total=total if is_known else None)

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield update
