# Looks lines up whole. Python works out what a line means once; after that it is a hash probe.

cdef struct Slot:
    Span head
    Span tail
    uint32_t number


cdef inline uint64_t word_at(const uint8_t* data) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, data, 8)
    return word


cdef inline uint64_t mix(uint64_t state, Span text) noexcept nogil:
    cdef uint64_t odd = 0x9E3779B97F4A7C15ULL
    cdef size_t at = 0
    if text.size < 8:
        for at in range(text.size):
            state = (state << 8 | state >> 56) ^ text.data[at]
    else:
        while at + 8 < text.size:
            state = (state ^ word_at(text.data + at)) * odd
            state ^= state >> 32
            at += 8
        state ^= word_at(text.data + text.size - 8)  # The last word overlaps the one before.
    state = (state ^ state >> 32) * odd
    return state ^ state >> 32


cdef inline bint same(Span one, Span other) noexcept nogil:
    # Lines are short, so comparing words here beats a call to memcmp.
    cdef size_t at = 0
    cdef uint64_t differs = 0
    if one.size != other.size:
        return False
    if one.size < 8:
        for at in range(one.size):
            differs |= one.data[at] ^ other.data[at]
        return differs == 0
    while at + 8 < one.size:
        differs |= word_at(one.data + at) ^ word_at(other.data + at)
        at += 8
    return differs == 0 and word_at(one.data + one.size - 8) == word_at(other.data + one.size - 8)


cdef inline Slot* find(Slot* slots, size_t mask, Span head, Span tail) noexcept nogil:
    """The line's slot, or the empty one where it belongs."""
    cdef uint64_t state = mix(0, head)
    cdef size_t at = <size_t>(mix(state, tail) if tail.size else state) & mask
    while slots[at].head.data != NULL:
        if same(slots[at].head, head) and same(slots[at].tail, tail):
            break
        at = (at + 1) & mask
    return &slots[at]


cdef inline Slot* find_counted(Slot* slots, size_t mask, Span line, Span step) noexcept nogil:
    cdef size_t at = 0
    cdef Slot* slot
    while at + step.size < line.size:
        if line.data[at] == step.data[0] and same(Span(line.data + at, step.size), step):
            slot = find(slots, mask, Span(line.data, at),
                        Span(line.data + at + step.size, line.size - at - step.size))
            return slot if slot.head.data != NULL else NULL
        at += 1
    return NULL


cdef inline void increment(uint8_t* counter, Py_ssize_t place) noexcept nogil:
    while place:
        place -= 1
        if counter[place] == c"9":
            counter[place] = c"0"
        elif c"0" <= counter[place] < c"9":
            counter[place] += 1
            return


@cython.final
cdef class LineTable:
    # One reader owns a table, and no other thread sees it.
    cdef Slot* slots
    cdef size_t capacity
    cdef list kept  # the bytes that the slots point into

    def __cinit__(self):
        self.kept = []
        self.grow(1024)

    def __dealloc__(self):
        PyMem_Free(self.slots)

    cdef int grow(self, size_t capacity) except -1:
        cdef Slot* slots = <Slot*>PyMem_Calloc(capacity, sizeof(Slot))
        cdef size_t at
        if slots == NULL:
            raise MemoryError
        for at in range(self.capacity):
            if self.slots[at].head.data != NULL:
                find(slots, capacity - 1, self.slots[at].head, self.slots[at].tail)[0] = (
                    self.slots[at]
                )
        PyMem_Free(self.slots)
        self.slots, self.capacity = slots, capacity
        return 0

    def add(self, bytes head not None, bytes tail not None, uint32_t number):
        cdef Slot slot = Slot(span_of(head), span_of(tail), number)
        self.kept.append((head, tail))
        if 4 * <size_t>len(self.kept) > self.capacity:
            self.grow(2 * self.capacity)
        find(self.slots, self.capacity - 1, slot.head, slot.tail)[0] = slot

    def scan(self, bytes text not None, Py_ssize_t start, counter, out):
        cdef Span whole = span_of(text), line
        cdef Bytes step = borrow(counter, PyBUF_WRITABLE), numbers = borrow(out, PyBUF_WRITABLE)
        cdef Py_ssize_t found = 0, counted = 0, room = numbers.size // 4
        cdef const uint8_t* end
        cdef Slot* slot
        if start < 0 or <size_t>start > whole.size:
            raise ValueError("start is outside the text")
        with nogil:
            while found < room:
                end = <const uint8_t*>memchr(whole.data + start, c"\n", whole.size - start)
                if end == NULL:
                    break
                line, slot = Span(whole.data + start, end + 1 - whole.data - start), NULL
                if step.size:
                    slot = find_counted(
                        self.slots, self.capacity - 1, line, Span(step.data, step.size)
                    )
                if slot != NULL:
                    increment(step.data, step.size)
                    counted += 1
                else:
                    slot = find(self.slots, self.capacity - 1, line, Span(line.data, 0))
                    if slot.head.data == NULL:
                        break
                memcpy(numbers.data + 4 * found, &slot.number, 4)
                found += 1
                start += line.size
        return start, found, counted
