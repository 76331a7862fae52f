# Writes any stretch of a plan's moves. Like `hanoi`, it copies its own earlier output where it can.

cdef enum:
    COPIED_BYTES = 3 << COPIED_HEIGHT

cdef struct Written:  # where a node on three pegs was written before
    const Node* node
    uint64_t arguments  # its offset and pegs
    const uint8_t* rows

cdef struct Writer:
    uint8_t* next
    int width  # bytes in one number
    Written written[64][9]  # by height, and by source and target


cdef void write_moves(
    const Node* node, int offset, const uint8_t* pegs, uint64_t skip, size_t count, Writer* out
) noexcept nogil:
    """Write `count` of a node's moves, from the one at `skip`."""
    cdef uint8_t names[PEG_SLOTS]
    cdef const uint8_t* first_part = out.next if skip == 0 else NULL
    cdef const Branch* part
    cdef size_t taken
    cdef Row row
    if node.is_classic and count <= SHORT_NODE < node.length:
        for taken in range(count):
            row = classic_move(node, skip + taken)
            put_row(out.next, out.width, offset + row.disk, pegs[row.source], pegs[row.target])
            out.next += 3 * out.width
        return
    if node.is_short:
        put_rows(out.next, out.width, node.rows + 3 * skip, count, offset, pegs)
        out.next += 3 * out.width * count
        return
    part = part_at(node, skip)
    skip -= part.start
    while count:
        taken = <size_t>min(<uint64_t>count, part.node.length - skip)
        name_pegs(names, part, pegs)
        if taken < part.node.length or part.node.is_short:
            write_moves(part.node, offset + part.offset, names, skip, taken, out)
        elif part.node.peg_count == 3:
            write_tower(part.node, offset + part.offset, names, out)
        elif part.is_like_first and part.start and first_part != NULL:
            # Parked disks come back by the moves that took them there, with three pegs renamed.
            copy_renamed(first_part, 3 * out.width * taken, node.parts.pegs, pegs, names, out)
        else:
            write_moves(part.node, offset + part.offset, names, 0, taken, out)
        part, skip, count = part + 1, 0, count - taken


cdef void write_tower(
    const Node* node, int offset, const uint8_t* pegs, Writer* out
) noexcept nogil:
    """On three pegs the same few nodes keep coming back, so each is made once and then copied."""
    cdef Written* earlier = &out.written[node.height % 64][(3 * pegs[0] + pegs[1]) % 9]
    cdef uint64_t arguments = <uint64_t>offset << 24 | pegs[0] << 16 | pegs[1] << 8 | pegs[2]
    cdef size_t size = 3 * out.width * node.length
    if size < COPIED_BYTES and earlier.node == node and earlier.arguments == arguments:
        memcpy(out.next, earlier.rows, size)
        out.next += size
    else:
        write_moves(node, offset, pegs, 0, node.length, out)
        earlier[0] = Written(node, arguments, out.next - size)


cdef enum:
    BLOCK = 1536  # bytes: whole rows of either width, and whole vector registers

cdef uint8_t IS_PEG[2][BLOCK]  # for each width, 0xFF in the bytes that hold a peg


cdef void mark_pegs() noexcept:
    cdef int width, row
    for width in range(1, 3):
        for row in range(BLOCK // (3 * width)):
            put_row(IS_PEG[width - 1] + 3 * width * row, width, 0, 0xFF, 0xFF)


mark_pegs()


cdef void copy_renamed(
    const uint8_t* rows, size_t size, const uint8_t* old, const uint8_t* pegs, const uint8_t* new,
    Writer* output,
) noexcept nogil:
    """Copy rows, with pegs[old[i]] as new[i] for three pegs. It compiles to vector instructions."""
    cdef uint8_t a = pegs[old[0]], b = pegs[old[1]], c = pegs[old[2]], byte
    cdef uint8_t a_flips = a ^ new[0], b_flips = b ^ new[1], c_flips = c ^ new[2]
    cdef const uint8_t* is_peg = IS_PEG[output.width - 1]
    cdef uint8_t* out = output.next
    cdef size_t at, block
    output.next += size
    while size:
        block = min(size, <size_t>BLOCK)
        for at in range(block):
            byte = rows[at]
            out[at] = byte ^ is_peg[at] & (
                a_flips & -(byte == a) | b_flips & -(byte == b) | c_flips & -(byte == c))
        rows, out, size = rows + block, out + block, size - block


cdef void fill_rows(
    const Branch* branch, uint64_t skip, size_t count, uint8_t* out, int width
) noexcept nogil:
    cdef Writer writer
    cdef int height = 0
    while count >> height:  # A taller tower has more moves than are wanted.
        height += 1
        memset(writer.written[height], 0, sizeof(writer.written[0]))
    writer.next, writer.width = out, width
    write_moves(branch.node, branch.offset, branch.pegs, skip, count, &writer)
