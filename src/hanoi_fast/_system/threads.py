"""Work shared among threads."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeVar

Job = TypeVar("Job")


def core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def share_out(jobs: Iterator[Job], do: Callable[[Job], None], threads: int) -> None:
    """Do all jobs, a few at a time. An error or Ctrl-C waits only for those already handed out.

    Drawing a job may be slow, so it happens in the calling thread, where Ctrl-C arrives.
    """
    if threads == 1:
        for job in jobs:
            do(job)
        return
    from concurrent.futures import Future, ThreadPoolExecutor  # It is slow to import.

    handed_out: deque[Future[None]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for job in jobs:
            if len(handed_out) > threads:
                handed_out.popleft().result()
            handed_out.append(pool.submit(do, job))
    for future in handed_out:
        future.result()
