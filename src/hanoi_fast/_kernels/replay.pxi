# Plays moves by the rules. It shares nothing with the generator, so each is a check on the other.

ctypedef fused number:
    uint8_t
    uint16_t

cdef struct Board:
    # Each peg is a linked list. An empty one shows `floor`, which is larger than any disk.
    uint32_t top[MAX_PEGS]
    uint32_t* beneath
    uint32_t floor
    const uint8_t* allowed


cdef inline Py_ssize_t play(
    const number* row, Py_ssize_t count, int columns, Board* board
) noexcept nogil:
    cdef uint32_t* top = board.top
    cdef uint32_t* beneath = board.beneath
    cdef const uint8_t* allowed = board.allowed
    cdef size_t source, target
    cdef uint32_t disk, under
    cdef Py_ssize_t played
    for played in range(count):
        source, target = row[columns - 2], row[columns - 1]
        if source >= MAX_PEGS or target >= MAX_PEGS or not allowed[source * MAX_PEGS + target]:
            return played
        # Taking the disk from the row lets the processor go on before it has looked at the peg.
        disk, under = row[0] if columns == 3 else top[source], top[target]
        # One comparison refuses an empty source, the same peg, and a larger disk on a smaller.
        # With `or` in place of the sum, the compiler would go back to the peg for the disk.
        if <uint32_t>(disk >= under) + (disk ^ top[source]):
            return played
        top[source] = beneath[disk]
        top[target] = disk
        beneath[disk] = under
        row += columns
    return count


def replay(moves, int columns, int width, positions, bytes allowed):
    cdef Bytes rows = borrow(moves, PyBUF_SIMPLE), pegs = borrow(positions, PyBUF_WRITABLE)
    cdef Span rule = span_of(allowed)
    cdef Board board
    cdef Py_ssize_t count, played, peg, disk
    if not (2 <= columns <= 3 and 1 <= width <= 2 and rule.size == MAX_PEGS * MAX_PEGS
            and rows.size % (columns * width) == 0 and pegs.size <= 0xFFFF):
        raise ValueError("no such board or moves")
    count = rows.size // (columns * width)
    if count and <size_t>rows.data % width:
        rows = borrow(bytearray(moves), PyBUF_SIMPLE)  # An aligned copy.
    board.floor, board.allowed = <uint32_t>pegs.size + 1, rule.data
    board.beneath = <uint32_t*>PyMem_Calloc(board.floor, sizeof(uint32_t))
    if board.beneath == NULL:
        raise MemoryError
    try:
        for peg in range(MAX_PEGS):
            board.top[peg] = board.floor
        for disk in range(pegs.size, 0, -1):
            peg = pegs.data[disk - 1]
            if peg >= MAX_PEGS:
                raise ValueError("no such board or moves")
            board.beneath[disk] = board.top[peg]
            board.top[peg] = <uint32_t>disk
        with nogil:
            if width == 1:
                played = play(<const uint8_t*>rows.data, count, columns, &board)
            else:
                played = play(<const uint16_t*>rows.data, count, columns, &board)
        for peg in range(MAX_PEGS):
            disk = board.top[peg]
            while disk <= pegs.size:
                pegs.data[disk - 1] = <uint8_t>peg
                disk = board.beneath[disk]
    finally:
        PyMem_Free(board.beneath)
    return played
