"""Runs somebody's program within limits, and stops it together with all that it started."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from time import monotonic
from typing import IO, Literal, NamedTuple

Outcome = Literal["ok", "timeout", "crashed", "too-much-output", "cannot-start"]
_POLL_SECONDS = 0.01
_MARK = "HANOI_FAST_RUN"


class Ending(NamedTuple):
    outcome: Outcome
    detail: str = ""  # why it crashed or could not start


def run_limited(
    command: list[str], typed: bytes, output: Path, *, seconds: float, most_bytes: int, stop: Event
) -> Ending:
    """All three streams are files, so no memory fills and no child can hold a pipe open."""
    with TemporaryFile() as stdin, open(output, "wb") as stdout, TemporaryFile() as stderr:
        stdin.write(typed)
        stdin.seek(0)

        def is_flooding() -> bool:
            return max(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) > most_bytes

        try:
            with _started(command, stdin, stdout, stderr) as process:
                deadline = monotonic() + seconds
                while process.poll() is None and not (is_flooding() or stop.is_set()):
                    if monotonic() > deadline:
                        return Ending("timeout")
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_SECONDS)
        except OSError as error:
            program = os.path.basename(command[0])
            return Ending("cannot-start", f"{program}: {error.strerror or error}")
        if is_flooding():
            return Ending("too-much-output")
        return (
            Ending("crashed", _cause(process.returncode, stderr))
            if process.returncode
            else Ending("ok")
        )


def _cause(status: int, stderr: IO[bytes]) -> str:
    cause = f"exit status {status}"
    if status < 0:
        cause = signal.strsignal(-status) or f"signal {-status}"
    stderr.seek(max(0, stderr.seek(0, os.SEEK_END) - 1000))
    last_words = stderr.read().decode(errors="replace").strip().splitlines()[-1:]
    return ": ".join([cause, *(line.strip()[:200] for line in last_words)])


@contextmanager
def _started(command: list[str], *streams: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    mark = os.urandom(8).hex()
    process = subprocess.Popen(
        command,
        stdin=streams[0],
        stdout=streams[1],
        stderr=streams[2],
        env={"PYTHONIOENCODING": "utf-8", **os.environ, _MARK: mark},
        start_new_session=True,
    )
    stop_all: Callable[[], None] = process.kill
    try:
        stop_all = _family_of(process.pid, mark)
        yield process
    finally:
        stop_all()
        process.kill()
        process.wait()


if sys.platform == "win32":

    def _family_of(pid: int, mark: str) -> Callable[[], None]:
        """Whatever a process in a job starts is in that job too."""
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        member = HANDLE(kernel.OpenProcess(0x0101, False, pid))  # the rights to limit and to end it
        kernel.AssignProcessToJobObject(job, member)
        kernel.CloseHandle(member)

        def stop_all() -> None:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)

        return stop_all

else:

    def _family_of(pid: int, mark: str) -> Callable[[], None]:
        """Its process group; and on Linux, any child that left that but kept its environment."""

        def stop_all() -> None:
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
            stopped: set[int] = set()
            while strays := set(_marked(f"{_MARK}={mark}".encode())) - stopped:
                stopped |= strays
                for stray in strays:
                    with suppress(OSError):
                        os.kill(stray, signal.SIGKILL)

        return stop_all

    def _marked(mark: bytes) -> Iterator[int]:
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if mark in (folder / "environ").read_bytes():
                    yield int(folder.name)
