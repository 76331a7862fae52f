# Finds many moves or positions of a plan, each by one walk down a table of its shapes.

cdef struct Edge:  # one part of a shape
    uint64_t start  # the moves of the parts before it
    uint32_t first, count  # where its own parts stand in the table; a move has none
    uint16_t offset, height
    uint8_t is_classic
    uint8_t pegs[PEG_SLOTS - 1]

cdef enum:
    MAX_DEPTH = 128  # Lengths at least double on the way up, but for a step down in pegs.


cdef inline const Edge* part_at(const Edge* part, size_t count, uint64_t index) noexcept nogil:
    cdef size_t half
    while count > 1:  # With no branch on the index, which no processor could predict.
        half = count // 2
        part += half if part[half].start <= index else 0
        count -= half
    return part


cdef void find_move(const Edge* table, uint64_t index, uint8_t* row, int width) noexcept nogil:
    cdef const Edge* path[MAX_DEPTH]
    cdef const Edge* edge = table
    cdef int depth = 0, disk = 1, source = 0, target = 1, offset = 0, turn
    while edge.count and not edge.is_classic and depth < MAX_DEPTH:
        path[depth] = edge = part_at(table + edge.first, edge.count, index)
        index, offset, depth = index - edge.start, offset + edge.offset, depth + 1
    if edge.is_classic:
        # Move m takes the disk of m's lowest set bit, and each disk circles the pegs one way.
        disk += lowest_bit(index + 1 | <uint64_t>1 << 63)
        turn = 1 + (edge.height + disk) % 2
        source = <int>((index + 1 >> disk - 1 >> 1) % 3) * turn % 3
        target = (source + turn) % 3
    while depth:
        depth -= 1
        source, target = path[depth].pegs[source], path[depth].pegs[target]
    put_row(row, width, offset + disk, source, target)


cdef void find_state(const Edge* table, uint64_t moves, uint8_t* row, size_t disks) noexcept nogil:
    cdef uint8_t names[PEG_SLOTS - 1]
    cdef uint8_t outer[PEG_SLOTS - 1]
    cdef const Edge* edge = table
    cdef const Edge* done
    cdef size_t offset = 0
    cdef int peg, _
    memcpy(names, table.pegs, sizeof(names))
    for _ in range(MAX_DEPTH):
        if not (edge.count and moves):
            return
        done = table + edge.first
        edge = part_at(done, edge.count, moves)
        while done != edge:
            if offset + done.offset + done.height <= disks:
                memset(row + offset + done.offset, names[done.pegs[1]], done.height)
            done += 1
        moves, offset = moves - edge.start, offset + edge.offset
        memcpy(outer, names, sizeof(names))
        for peg in range(PEG_SLOTS - 1):
            names[peg] = outer[edge.pegs[peg]]


cdef Bytes checked_edges(table):
    cdef Bytes held = aligned(table, 8)
    cdef const Edge* edges = <const Edge*>held.data
    cdef size_t at, count = held.size // sizeof(Edge)
    cdef bint is_sound = count > 0
    cdef int peg
    for at in range(count):
        is_sound &= <uint64_t>edges[at].first + edges[at].count <= count
        for peg in range(PEG_SLOTS - 1):
            is_sound &= edges[at].pegs[peg] < PEG_SLOTS - 1
    if not is_sound:
        raise ValueError("no such plan")
    return held


def look_up_moves(out, table, indexes, int width):
    """Write the row of the move at each index, a uint64. The table's first edge is its root."""
    cdef Bytes rows = borrow(out, PyBUF_WRITABLE), edges = checked_edges(table)
    cdef Bytes wanted = aligned(indexes, 8)
    cdef Py_ssize_t at, count = wanted.size // 8
    if not 1 <= width <= 2 or rows.size != 3 * width * count:
        raise ValueError(MISFIT)
    with nogil:
        for at in range(count):
            find_move(<const Edge*>edges.data, (<const uint64_t*>wanted.data)[at],
                      rows.data + 3 * width * at, width)


def look_up_states(out, table, indexes, Py_ssize_t disks):
    """Advance each row of positions in `out` from the root's start to the move at its index."""
    cdef Bytes rows = borrow(out, PyBUF_WRITABLE), edges = checked_edges(table)
    cdef Bytes wanted = aligned(indexes, 8)
    cdef Py_ssize_t at, count = wanted.size // 8
    if not 0 <= disks <= 0xFFFF or rows.size != <int64_t>disks * count:
        raise ValueError("the positions do not fit the buffer exactly")
    with nogil:
        for at in range(count):
            find_state(<const Edge*>edges.data, (<const uint64_t*>wanted.data)[at],
                       rows.data + disks * at, disks)
