# cython: language_level=3, freethreading_compatible=True, auto_pickle=False, binding=False
"""The kernels in Cython. pure.py holds their twins, and says what each one promises."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AsStringAndSize
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy, memset

NAME = "cython"

cdef enum:
    MAX_PEGS = 26
    MAX_HEIGHT = 24  # Taller towers are put together from shorter ones.


cdef struct Output:
    uint8_t* next
    int width  # bytes in one number
    int skipped  # disks smaller than the tower's smallest
    uint8_t* written[MAX_HEIGHT + 1][MAX_PEGS]


cdef void hanoi(int n, int a, int b, int c, Output* out) noexcept nogil:
    """Take n disks from a to c by way of b."""
    cdef uint8_t* start = out.next
    if n == 0 or copy_earlier(n, a, out):
        return

    hanoi(n - 1, a, c, b, out)
    move(n, a, c, out)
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
    cdef uint16_t wide[3]
    disk += out.skipped
    if out.width == 1:
        out.next[0], out.next[1], out.next[2] = <uint8_t>disk, <uint8_t>source, <uint8_t>target
    else:
        wide[0], wide[1], wide[2] = <uint16_t>disk, <uint16_t>source, <uint16_t>target
        memcpy(out.next, wide, 6)  # The buffer may start at an odd address.
    out.next += 3 * out.width


def fill_tower(out, int n, int a, int b, int c, int smallest, int width):
    cdef Bytes target = borrow(out, PyBUF_WRITABLE)
    cdef Output output
    if not (0 <= n <= MAX_HEIGHT and 1 <= width <= 2 and a != b and b != c and c != a
            and min(a, b, c) >= 0 and max(a, b, c) < MAX_PEGS):
        raise ValueError("no such tower")
    if target.size != ((<Py_ssize_t>1 << n) - 1) * 3 * width:
        raise ValueError("the tower does not fit the buffer exactly")
    output.next, output.width, output.skipped = target.data, width, smallest - 1
    memset(output.written, 0, (n + 1) * sizeof(output.written[0]))
    with nogil:
        hanoi(n, a, b, c, &output)


@cython.final
cdef class Bytes:
    """A contiguous buffer, held for as long as this object lives.

    Typed memoryviews would do the same, but they make the module slow to import.
    """
    cdef Py_buffer view
    cdef uint8_t* data
    cdef Py_ssize_t size

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef Bytes borrow(owner, int flags):
    cdef Bytes held = Bytes.__new__(Bytes)
    PyObject_GetBuffer(owner, &held.view, flags)
    held.data, held.size = <uint8_t*>held.view.buf, held.view.len
    return held


cdef struct Span:
    const uint8_t* data
    size_t size


cdef Span span_of(bytes text) except *:
    cdef char* data
    cdef Py_ssize_t size
    PyBytes_AsStringAndSize(text, &data, &size)
    return Span(<const uint8_t*>data, <size_t>size)


include "concatenate.pxi"
include "replay.pxi"
include "scan.pxi"
