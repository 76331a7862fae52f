"""Work shared among threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock
from typing import TypeVar

Job = TypeVar("Job")


def share_out(jobs: Iterator[Job], do: Callable[[Job], None], threads: int) -> None:
    """Do all jobs, drawing each only when a thread is free. An error or Ctrl-C stops them all."""
    drawing, ended = Lock(), Event()

    def work() -> None:
        try:
            while not ended.is_set():
                with drawing:
                    job = next(jobs, None)
                if job is None:
                    return
                do(job)
        finally:
            ended.set()

    with ThreadPoolExecutor(threads - 1) as pool:
        try:
            helpers = [pool.submit(work) for _ in range(threads - 1)]
            work()
        finally:
            ended.set()
    for helper in helpers:
        helper.result()
