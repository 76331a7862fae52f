# cython: language_level=3, freethreading_compatible=True, auto_pickle=False, binding=False
# cython: cdivision=True
"""The kernels in Cython. Each has a twin in pure/, with the same signature and results."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AsStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

include "buffers.pxi"

NAME = "cython"

cdef enum:
    MAX_HEIGHT = 24  # Taller towers are put together from shorter ones.


cdef struct Output:
    uint8_t* next
    uint8_t* end
    int width  # bytes in one number
    int offset  # disks smaller than the tower's smallest
    uint8_t* written[MAX_HEIGHT + 1][3]
    uint8_t pegs[3]


cdef void hanoi(int n, int a, int b, int c, Output* out) noexcept nogil:
    """Take n disks from a to c by way of b."""
    cdef uint8_t* start = out.next
    if n == 0 or copy_earlier(n, a, out):
        return

    hanoi(n - 1, a, c, b, out)
    move(n, out.pegs[a], out.pegs[c], out)
    hanoi(n - 1, b, a, c, out)

    out.written[n][a] = start


cdef inline bint copy_earlier(int n, int a, Output* out) noexcept nogil:
    # Towers of one height all circle the pegs the same way, so the source settles the rest.
    cdef size_t size = ((<size_t>1 << n) - 1) * 3 * out.width
    if out.written[n][a] == NULL:
        return False
    memcpy(out.next, out.written[n][a], size)
    out.next += size
    return True


cdef inline void move(int disk, int source, int target, Output* out) noexcept nogil:
    put_row(out.next, out.width, disk + out.offset, source, target)
    out.next += 3 * out.width


def fill_tower(out, int n, int a, int b, int c, int offset, int width):
    """Fill `out` with the moves that take `n` disks from `a` to `c` by way of `b`.

    The disks are numbered from `offset` + 1. A move is three numbers of `width` bytes each.
    """
    cdef Bytes target = borrow(out, PyBUF_WRITABLE)
    cdef Output output
    if not (0 <= n <= MAX_HEIGHT and 1 <= width <= 2):
        raise ValueError("no such tower")
    if target.size != ((<Py_ssize_t>1 << n) - 1) * 3 * width:
        raise ValueError(MISFIT)
    output.next, output.width, output.offset = target.data, width, offset
    output.pegs[0], output.pegs[1], output.pegs[2] = <uint8_t>a, <uint8_t>b, <uint8_t>c
    memset(output.written, 0, (n + 1) * sizeof(output.written[0]))
    with nogil:
        hanoi(n, 0, 1, 2, &output)


include "towers.pxi"
include "concatenate.pxi"
include "lines.pxi"
include "moves.pxi"
include "look_up.pxi"
include "match.pxi"
include "replay.pxi"
include "three_pegs.pxi"
include "search.pxi"
