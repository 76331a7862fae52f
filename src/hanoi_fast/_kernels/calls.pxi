# A plan's compiled form: a Call for each shape, made once and kept by the shape. Calls never
# change, so any number of threads may walk them.

cdef enum:
    MAX_DEPTH = 128  # Lengths at least double on the way up, but for a step down in pegs.
    SHORT_CALL = 64  # A call of up to so many moves keeps them, so a walk can stop there.

cdef struct Row:
    int disk, source, target

cdef struct Call:
    uint64_t length
    size_t height, depth, peg_count, part_count
    bint is_classic, is_short
    Branch* parts
    uint8_t rows[3 * SHORT_CALL]

cdef struct Branch:  # one part of a call
    const Call* call
    uint64_t start  # the moves of the parts before it
    int offset
    bint is_like_first  # It differs from the first part only in its first three pegs.
    uint8_t pegs[PEG_SLOTS]


@cython.final
@cython.no_gc
cdef class CompiledShape:
    cdef Call call
    cdef list kept  # those of its parts, which `call` points into

    def __dealloc__(self):
        free(self.call.parts)


cdef CompiledShape compile_plan(plan, Branch* branch):
    """Describe the plan in `branch`, which is valid for as long as the result is kept."""
    shape = <object>PyTuple_GetItem(plan, 0)
    names = <object>PyTuple_GetItem(plan, 2)
    cdef Span pegs = span_of(names)
    cdef CompiledShape compiled = shape.compiled
    cdef size_t at
    if compiled is None:  # Threads that race here make equal ones, so it needs no lock.
        compiled = shape.compiled = compile_shape(shape, pegs.size, plan.is_classic)
    if pegs.size > PEG_SLOTS:
        raise ValueError("no such plan")
    for at in range(pegs.size):
        if pegs.data[at] >= PEG_SLOTS:
            raise ValueError("no such plan")
    branch.call, branch.offset = &compiled.call, <object>PyTuple_GetItem(plan, 1)
    memcpy(branch.pegs, pegs.data, pegs.size)
    return compiled


cdef CompiledShape compile_shape(shape, size_t peg_count, bint is_classic):
    cdef CompiledShape compiled = CompiledShape.__new__(CompiledShape)
    cdef Call* call = &compiled.call
    cdef tuple parts = shape.split()
    cdef uint64_t start = 0
    call.length, call.height = shape.length, shape.height
    call.peg_count, call.part_count, call.is_classic = peg_count, len(parts), is_classic
    call.parts = <Branch*>calloc(len(parts) + 1, sizeof(Branch))
    if call.parts == NULL:
        raise MemoryError
    cdef Branch* first = call.parts
    cdef Branch* branch = first
    compiled.kept = []
    for plan in parts:
        compiled.kept.append(compile_plan(plan, branch))
        branch.start = start
        branch.is_like_first = (
            branch.call == first.call and branch.offset == first.offset
            and memcmp(branch.pegs + 3, first.pegs + 3, PEG_SLOTS - 3) == 0)
        start, call.depth = start + branch.call.length, max(call.depth, branch.call.depth + 1)
        branch += 1
    if ((call.length > 1 and start != call.length)
            or call.depth >= MAX_DEPTH or peg_count > MAX_PEGS):
        raise ValueError("no such plan")
    call.is_short = 0 < call.height <= call.length <= SHORT_CALL
    if call.is_short:
        keep_rows(call)
    return compiled


cdef void keep_rows(Call* call) noexcept:
    cdef const Branch* part
    cdef size_t at
    put_row(call.rows, 1, 1, 0, 1)  # A call with no parts is this move.
    for at in range(call.part_count):
        part = call.parts + at
        put_rows(call.rows + 3 * part.start, 1, part.call.rows, part.call.length, part.offset,
                 part.pegs)


cdef inline void put_rows(
    uint8_t* out, int width, const uint8_t* rows, size_t count, int offset, const uint8_t* pegs
) noexcept nogil:
    """Write rows of a short call, with the disks and pegs that it has this time."""
    cdef size_t at
    for at in range(count):
        put_row(out + 3 * width * at, width,
                offset + rows[3 * at], pegs[rows[3 * at + 1]], pegs[rows[3 * at + 2]])


cdef inline const Branch* part_at(const Call* call, uint64_t index) noexcept nogil:
    """The part that makes a move, found with no branch that a processor could mispredict."""
    cdef const Branch* part = call.parts
    cdef size_t half, count = call.part_count
    while count > 1:
        half = count // 2
        part += half if part[half].start <= index else 0
        count -= half
    return part


cdef inline void name_pegs(uint8_t* names, const Branch* part, const uint8_t* outer) noexcept nogil:
    """The real names of a part's pegs, given those of the call that it is in."""
    cdef size_t peg
    names[0], names[1], names[2] = outer[part.pegs[0]], outer[part.pegs[1]], outer[part.pegs[2]]
    for peg in range(3, part.call.peg_count):
        names[peg] = outer[part.pegs[peg]]


cdef inline Row classic_move(const Call* call, uint64_t index) noexcept nogil:
    """Move m takes the disk of m's lowest set bit, and each disk circles the pegs one way."""
    cdef int smaller = lowest_bit(index + 1)
    cdef const char* circle = b"\0\1\2\0" b"\0\2\1\0"
    circle += 4 * ((call.height + smaller + 1) % 2) + (index + 1 >> smaller >> 1) % 3
    return Row(smaller + 1, circle[0], circle[1])
