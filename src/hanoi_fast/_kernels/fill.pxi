# Writes any stretch of a plan's moves. Like `hanoi`, it copies its own earlier output where it can.

cdef struct Written:  # where a call on three pegs was written before
    const Call* call
    uint64_t arguments  # its offset and pegs
    const uint8_t* rows

cdef struct Rows:
    uint8_t* next
    uint8_t* end
    int width  # bytes in one number
    Written written[64][9]  # by height, and by source and target


cdef void write_moves(
    const Call* call, int offset, const uint8_t* pegs, uint64_t skip, size_t count, Rows* out
) noexcept nogil:
    """Write `count` of a call's moves, from the one at `skip`."""
    cdef uint8_t names[PEG_SLOTS]
    cdef const uint8_t* first_part = out.next if skip == 0 else NULL
    cdef const Branch* part
    cdef size_t taken
    cdef uint8_t row[3]
    if call.is_classic and count <= SHORT_CALL < call.length:
        for taken in range(count):
            classic_move(call, skip + taken, row)
            put_rows(out.next, out.width, row, 1, offset, pegs)
            out.next += 3 * out.width
        return
    if call.is_short:
        put_rows(out.next, out.width, call.rows + 3 * skip, count, offset, pegs)
        out.next += 3 * out.width * count
        return
    part = part_at(call, skip)
    skip -= part.start
    while count:
        taken = <size_t>min(<uint64_t>count, part.call.length - skip)
        name_pegs(names, part, pegs)
        if taken < part.call.length or part.call.is_short:
            write_moves(part.call, offset + part.offset, names, skip, taken, out)
        elif part.call.peg_count == 3:
            write_tower(part.call, offset + part.offset, names, out)
        elif part.is_like_first and part.start and first_part != NULL:
            # Parked disks come back by the moves that took them there, with three pegs renamed.
            if out.width == 1:
                copy_renamed(<uint8_t>0, first_part, 3 * taken, call.parts, pegs, names, out)
            else:
                copy_renamed(<uint16_t>0, first_part, 6 * taken, call.parts, pegs, names, out)
        else:
            write_moves(part.call, offset + part.offset, names, 0, taken, out)
        part, skip, count = part + 1, 0, count - taken


cdef void write_tower(const Call* call, int offset, const uint8_t* pegs, Rows* out) noexcept nogil:
    """On three pegs the same few calls keep coming back, so each is made once and then copied."""
    cdef Written* earlier = &out.written[call.height % 64][(3 * pegs[0] + pegs[1]) % 9]
    cdef uint64_t arguments = <uint64_t>offset << 24 | pegs[0] << 16 | pegs[1] << 8 | pegs[2]
    cdef size_t size = 3 * out.width * call.length
    if earlier.call == call and earlier.arguments == arguments:
        memcpy(out.next, earlier.rows, size)
        out.next += size
    else:
        write_moves(call, offset, pegs, 0, call.length, out)
        earlier[0] = Written(call, arguments, out.next - size)


cdef enum:
    LANES = 48  # whole rows, and whole vector registers

cdef uint8_t IS_PEG[LANES]
cdef int column
for column in range(LANES):
    IS_PEG[column] = 0xFF if column % 3 else 0


cdef inline number change_of(number peg, const number* old, const number* flips) noexcept nogil:
    return ((flips[0] if peg == old[0] else 0) ^ (flips[1] if peg == old[1] else 0)
            ^ (flips[2] if peg == old[2] else 0))


cdef inline void copy_renamed(
    number kind, const uint8_t* rows, size_t size, const Branch* first, const uint8_t* pegs,
    const uint8_t* names, Rows* output,
) noexcept nogil:
    """Copy the rows of a call's first part, whose first three pegs become those of `names`."""
    cdef number old[3]
    cdef number flips[3]  # the bits in which each old name differs from the new one
    cdef number block[LANES]
    cdef uint8_t* out = output.next
    cdef size_t done = 0, room = output.end - out
    cdef int lane
    for lane in range(3):
        old[lane] = pegs[first.pegs[lane]]
        flips[lane] = old[lane] ^ names[lane]
    output.next += size
    # The last block may run over. Later moves overwrite that, and only the very end has none.
    while done < size and done + sizeof(block) <= room:
        memcpy(block, rows + done, sizeof(block))
        for lane in range(LANES):  # The compiler turns this into vector instructions.
            block[lane] ^= change_of(block[lane], old, flips) & <number><signed char>IS_PEG[lane]
        memcpy(out + done, block, sizeof(block))
        done += sizeof(block)
    while done < size:
        memcpy(block, rows + done, 3 * sizeof(number))
        put_row(out + done, sizeof(number), block[0], block[1] ^ change_of(block[1], old, flips),
                block[2] ^ change_of(block[2], old, flips))
        done += 3 * sizeof(number)


cdef void fill_rows(
    const Branch* branch, uint64_t skip, size_t count, uint8_t* out, int width
) noexcept nogil:
    cdef uint8_t names[2][PEG_SLOTS]
    cdef const uint8_t* pegs = &branch.pegs[0]
    cdef const Branch* part
    cdef int offset = branch.offset, depth = 0, height = 0
    cdef Rows rows
    # A loop is quicker than the recursion, down to the smallest call that makes all these moves.
    while not (branch.call.is_short or branch.call.is_classic):
        part = part_at(branch.call, skip)
        if count > part.call.length - (skip - part.start):
            break
        name_pegs(names[depth % 2], part, pegs)
        branch, pegs, depth = part, names[depth % 2], depth + 1
        skip, offset = skip - part.start, offset + part.offset
    while count >> height:  # A taller tower has more moves than are wanted.
        height += 1
        memset(rows.written[height], 0, sizeof(rows.written[0]))
    rows.next, rows.end, rows.width = out, out + 3 * width * count, width
    write_moves(branch.call, offset, pegs, skip, count, &rows)
