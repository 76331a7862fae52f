"""A progress bar that appears only once a job turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from .._values.numbers import brief

_PATIENCE_SECONDS = 0.5


@contextmanager
def progress(total: int, *, wanted: bool) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each batch of moves."""
    due = monotonic() + _PATIENCE_SECONDS
    wanted = wanted and sys.stderr is not None and sys.stderr.isatty()
    done = 0
    update: Callable[[int], None] | None = None

    def advance(moves: int) -> None:
        nonlocal done, update
        done += moves
        if wanted and update is None and done < total and monotonic() > due:
            update = cleanup.enter_context(_bar(total))
        if update:
            update(done)

    with ExitStack() as cleanup:
        yield advance


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        # Rich works in floats, and nobody waits for the end of more moves than this.
        task = bar.add_task("", total=total if total < 10**15 else None)
        yield lambda done: bar.update(
            task, completed=done, description=f"{done:,} of {brief(total)} moves"
        )
