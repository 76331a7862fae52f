# Copies tiles, end to end, into a buffer. Nearly every byte of a large output passes through here.

cdef extern from "stream.h" nogil:
    const bint CAN_STREAM
    void stream_line(void* aligned_target, const void* source)
    void stream_fence()

cdef enum:
    LINE = 64


cdef void copy_tiles(uint8_t* end, const Span* tiles, Py_ssize_t count) noexcept nogil:
    # From the last to the first, which on Linux fills fresh memory about a tenth sooner.
    cdef Py_ssize_t i
    for i in reversed(range(count)):
        end -= tiles[i].size
        memcpy(end, tiles[i].data, tiles[i].size)


cdef void stream_tiles(uint8_t* out, const Span* tiles, Py_ssize_t count) noexcept nogil:
    # Only whole cache lines stream well, so a line that tiles share is gathered in `seam` first.
    cdef uint8_t seam[LINE]
    cdef size_t gathered = 0, room, size, taken
    cdef const uint8_t* data
    cdef Py_ssize_t i
    for i in range(count):
        data, size = tiles[i].data, tiles[i].size
        while size:
            room = LINE - <size_t>out % LINE  # less than a line only at the buffer's start
            if gathered == 0 and room == LINE:
                while size >= LINE:
                    stream_line(out, data)
                    out, data, size = out + LINE, data + LINE, size - LINE
            taken = min(size, room - gathered)
            memcpy(seam + gathered, data, taken)
            gathered, data, size = gathered + taken, data + taken, size - taken
            if gathered == room:
                if room == LINE:
                    stream_line(out, seam)
                else:
                    memcpy(out, seam, room)
                out, gathered = out + room, 0
    memcpy(out, seam, gathered)
    stream_fence()


def concatenate(out, tiles, bint bypass_cache):
    """Fill `out` with the tiles, end to end. Bypassing the cache suits an output larger than it."""
    cdef Bytes target = borrow(out, PyBUF_WRITABLE)
    cdef tuple held = tuple(tiles)  # No other thread can take a tile out of a tuple.
    cdef Py_ssize_t i, count = len(held)
    cdef Bytes room = allocate(count * sizeof(Span), False)
    cdef Span* spans = <Span*>room.data
    cdef uint64_t size = 0
    for i in range(count):
        spans[i] = span_of(held[i])
        size += spans[i].size
    if size != <uint64_t>target.size:
        raise ValueError(MISFIT)
    if size:
        with nogil:
            if bypass_cache and CAN_STREAM:
                stream_tiles(target.data, spans, count)
            else:
                copy_tiles(target.data + size, spans, count)
