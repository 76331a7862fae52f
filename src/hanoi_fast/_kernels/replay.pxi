# Plays moves by the rules. It shares nothing with the generator, so each is a check on the other.

cdef struct Board:
    # Each peg is a linked list. An empty one shows `floor`, which is larger than any disk.
    uint32_t top[PEG_SLOTS]
    uint32_t* beneath
    uint32_t floor
    size_t pegs
    const uint8_t* allowed


cdef inline Py_ssize_t replay_rows(
    const number* row, Py_ssize_t count, int columns, Board* board
) noexcept nogil:
    cdef uint32_t* top = board.top
    cdef uint32_t* beneath = board.beneath
    cdef const uint8_t* allowed = board.allowed
    cdef size_t source, target, pegs = board.pegs
    cdef uint32_t disk, under
    cdef Py_ssize_t played
    for played in range(count):
        source, target = row[columns - 2], row[columns - 1]
        if source >= pegs or target >= pegs or not allowed[source * pegs + target]:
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


def replay(moves, int columns, int width, positions, int pegs, bytes allowed):
    """Play rows of [disk,] source, target until one is illegal, and return how many were not.

    `positions` holds each disk's peg, and is updated. `allowed` is the rule's table.
    """
    cdef Bytes rows = aligned(moves, 2 if width == 2 else 1)
    cdef Bytes places = borrow(positions, PyBUF_WRITABLE)
    cdef Span rule = span_of(allowed)
    cdef Board board
    cdef Py_ssize_t count, played, peg, disk
    if not (2 <= columns <= 3 and 1 <= width <= 2 and 0 < pegs <= PEG_SLOTS
            and rule.size == <size_t>(pegs * pegs) and rows.size % (columns * width) == 0
            and places.size <= 0xFFFF):
        raise ValueError("no such board or moves")
    count = rows.size // (columns * width)
    board.floor, board.pegs, board.allowed = <uint32_t>places.size + 1, pegs, rule.data
    cdef Bytes links = allocate(board.floor * sizeof(uint32_t), True)
    board.beneath = <uint32_t*>links.data
    for peg in range(pegs):
        board.top[peg] = board.floor
    for disk in range(places.size, 0, -1):
        peg = places.data[disk - 1]
        if peg >= pegs:
            raise ValueError("no such board or moves")
        board.beneath[disk] = board.top[peg]
        board.top[peg] = <uint32_t>disk
    with nogil:
        if width == 1:
            played = replay_rows(<const uint8_t*>rows.data, count, columns, &board)
        else:
            played = replay_rows(<const uint16_t*>rows.data, count, columns, &board)
    for peg in range(pegs):
        disk = board.top[peg]
        while disk <= places.size:
            places.data[disk - 1] = <uint8_t>peg
            disk = board.beneath[disk]
    return played
