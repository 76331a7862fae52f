# cython: language_level=3, freethreading_compatible=True, auto_pickle=False, binding=False
# cython: cdivision=True
"""The kernels in Cython. Each has a twin in pure/, with the same signature and results."""

cimport cython
from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS,
    PyBUF_FORMAT,
    PyBUF_SIMPLE,
    PyBUF_WRITABLE,
    PyBuffer_Release,
    PyObject_GetBuffer,
)
from cpython.bytes cimport PyBytes_AsStringAndSize, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_GetItem
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memset, strcmp

include "buffers.pxi"

NAME = "cython"

cdef enum:
    MAX_HEIGHT = 21  # A taller tower does not fit the cache, and is put together from short ones.
    COPIED_HEIGHT = 15  # Copies of short towers are read from the processor's nearest caches.
    MAX_PEGS = 26


cdef struct Output:
    uint8_t* next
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
    cdef size_t size = ((<size_t>1 << n) - 1) * 3
    if n > COPIED_HEIGHT or out.written[n][a] == NULL:
        return False
    memcpy(out.next, out.written[n][a], size)
    out.next += size
    return True


cdef inline void move(int disk, int source, int target, Output* out) noexcept nogil:
    put_row(out.next, 1, disk, source, target)
    out.next += 3


def small_tower(n, a, b, c, out, new_array):
    """The moves of `hanoi`, in `out` or else in `new_array(length, 1)`.

    It takes only the usual arguments: plain ints, and an `out` of the exact shape. For any others
    it returns None, and leaves it to the caller to convert them or to say what is wrong.
    """
    cdef int disks = int_below(n, MAX_HEIGHT + 1)
    cdef int source = int_below(a, MAX_PEGS), spare = int_below(b, MAX_PEGS)
    cdef int target = int_below(c, MAX_PEGS)
    cdef Output output
    cdef Bytes rows
    if min(disks, source, spare, target) < 0 or source in (spare, target) or spare == target:
        return None
    cdef Py_ssize_t length = (1 << disks) - 1
    if out is None:
        out = new_array(length, 1)
    try:
        rows = borrow(out, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS | PyBUF_FORMAT)
    except (BufferError, TypeError, ValueError):
        return None
    if not (rows.view.ndim == 2 and rows.view.shape[0] == length and rows.view.shape[1] == 3
            and strcmp(rows.view.format, b"B") == 0):
        return None
    output.next = rows.data
    output.pegs[0], output.pegs[1], output.pegs[2] = source, spare, target
    memset(output.written, 0, (disks + 1) * sizeof(output.written[0]))
    with nogil:
        hanoi(disks, 0, 1, 2, &output)
    return out


cdef inline int int_below(value, int limit) noexcept:
    """The value, if it is a plain int from 0 to below `limit`, and else -1."""
    cdef int is_huge
    cdef long given = PyLong_AsLongAndOverflow(value, &is_huge) if type(value) is int else -1
    return given if 0 <= given < limit else -1


include "nodes.pxi"
include "fill.pxi"
include "moves.pxi"
include "walker.pxi"
include "concatenate.pxi"
include "lines.pxi"
include "match.pxi"
include "replay.pxi"
include "three_pegs.pxi"
include "search.pxi"
