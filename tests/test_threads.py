"""Many threads on one Solution. On a free-threaded Python they really do run at once."""

import io
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, get_ident

import pytest

import hanoi_fast as hf
from hanoi_fast._system.threads import share_out

THREADS = 16


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_the_gil_stays_off(backend):
    assert hf.hanoi(3).shape == (7, 3)
    assert not sys._is_gil_enabled()


@pytest.mark.parametrize(
    "puzzle", [{"disks": 64}, {"disks": 240, "pegs": 5}, {"disks": 40, "rule": "cyclic"}], ids=str
)
def test_threads_that_share_a_solution_get_what_one_gets_alone(backend, puzzle):
    def everything(solution, part):
        window, file = solution[solution.length * part // THREADS :][:3000], io.BytesIO()
        hf.write(window, file)
        verdict = hf.verify(file.getvalue(), **puzzle, start=window.state(0))
        moves = list(window), window.to_array().tobytes(), window[-1]
        return moves, window.state(99), file.getvalue(), verdict.legal_moves

    def together(part):
        barrier.wait()
        return everything(shared, part)

    shared, barrier = hf.solve(**puzzle), Barrier(THREADS)
    with ThreadPoolExecutor(THREADS) as pool:
        results = list(pool.map(together, range(THREADS)))
    assert results == [everything(hf.solve(**puzzle), part) for part in range(THREADS)]
    assert {result[-1] for result in results} == {3000}


def test_jobs_are_drawn_in_the_thread_that_ctrl_c_reaches():
    drawn_in = []
    share_out((get_ident() for _ in range(200)), drawn_in.append, threads=4)
    assert drawn_in == [get_ident()] * 200


@pytest.mark.parametrize("failing", [0, 49])
def test_a_workers_error_is_raised(failing):
    with pytest.raises(ZeroDivisionError):
        share_out(iter(range(50)), lambda job: 1 / (job - failing), threads=3)
