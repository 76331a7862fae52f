"""A progress bar that appears only once a job turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from .._model.numbers import quantity, short_number
from .._system.progress import listener
from .._system.streams import is_terminal

_PATIENCE_SECONDS = 0.5
_REFRESH_SECONDS = 0.05
_LARGEST_BAR = 10**15  # Rich works in floats, and gives the time that is left in hours.
_Update = Callable[[str, int, int | None], None]


@contextmanager
def progress(*, wanted: bool = True) -> Iterator[None]:
    """Show what long jobs report, on a terminal. Nothing else may be printed meanwhile."""
    started = monotonic()
    due = started + _PATIENCE_SECONDS
    update: _Update | None = None

    def listen(unit: str, done: int, total: int | None) -> None:
        nonlocal due, update
        if (now := monotonic()) > due and (update or done != total):
            update = update or cleanup.enter_context(_bar(started))
            update(unit, done, total)
            due = now + _REFRESH_SECONDS

    with ExitStack() as cleanup:
        if wanted and is_terminal(sys.stderr):
            cleanup.callback(listener.reset, listener.set(listen))
        yield


@contextmanager
def _bar(started: float) -> Iterator[_Update]:
    from rich.console import Console
    from rich.progress import Progress

    def update(unit: str, done: int, total: int | None) -> None:
        words = f"{done:,} of {short_number(total)} {unit}" if total else f"{done:,} {unit}"
        if total and total >= _LARGEST_BAR:
            milliseconds = int(1000 * (monotonic() - started)) * total // max(1, done)
            words, total = f"{done:,} {unit}; {_days_or_years(milliseconds)} to go", None
        bar.update(task, description=words, completed=done, total=total)

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield update


def _days_or_years(milliseconds: int) -> str:
    """
    >>> _days_or_years(10**9), _days_or_years(10**13)
    ('12 days', '317 years')
    """
    days = 1 + milliseconds // 86_400_000
    return quantity(days, "day") if days < 1000 else quantity(days // 365, "year")
