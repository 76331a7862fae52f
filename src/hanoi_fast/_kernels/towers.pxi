# The recursions for a restricted rule and for more pegs. Like `hanoi`, they copy what they can.
# Their lengths take working out, so they check for room as they go, and return whether there was.

cdef inline bint has_room(size_t size, Output* out) noexcept nogil:
    return size <= <size_t>(out.end - out.next)


cdef inline bint checked_move(int disk, int source, int target, Output* out) noexcept nogil:
    if not has_room(3 * out.width, out):
        return False
    move(disk, source, target, out)
    return True


cdef struct Journeys:
    const uint8_t* allowed
    Span written[MAX_HEIGHT + 1][9]


cdef bint restricted(int n, int a, int c, Journeys* journeys, Output* out) noexcept nogil:
    """Take n disks from a to c, straight if the rule allows, and else by way of b."""
    cdef int b = 3 - a - c
    cdef Span* earlier = &journeys.written[n][3 * a + c]
    cdef uint8_t* start = out.next
    cdef bint fits
    if n == 0:
        return True
    if earlier.size:
        if fits := has_room(earlier.size, out):
            memcpy(out.next, earlier.data, earlier.size)
            out.next += earlier.size
    elif journeys.allowed[3 * a + c]:
        fits = (restricted(n - 1, a, b, journeys, out)
                and checked_move(n, out.pegs[a], out.pegs[c], out)
                and restricted(n - 1, b, c, journeys, out))
    else:
        fits = (restricted(n - 1, a, c, journeys, out)
                and checked_move(n, out.pegs[a], out.pegs[b], out)
                and restricted(n - 1, c, a, journeys, out)
                and checked_move(n, out.pegs[b], out.pegs[c], out)
                and restricted(n - 1, a, c, journeys, out))
    earlier[0] = Span(start, out.next - start)
    return fits


def fill_restricted(out, int n, bytes pegs, bytes allowed, int offset, int width):
    """Like `fill_tower`, from pegs[0] to pegs[1]. `allowed` is a rule's table for those three."""
    cdef Bytes target = borrow(out, PyBUF_WRITABLE)
    cdef Output output
    cdef Journeys journeys
    cdef bint fits
    if not (0 <= n <= MAX_HEIGHT and 1 <= width <= 2 and len(pegs) == 3 and len(allowed) == 9):
        raise ValueError("no such tower")
    output.next, output.end = target.data, target.data + target.size
    output.width, output.offset = width, offset
    memcpy(output.pegs, span_of(pegs).data, 3)
    journeys.allowed = span_of(allowed).data
    memset(journeys.written, 0, (n + 1) * sizeof(journeys.written[0]))
    with nogil:
        fits = restricted(n, 0, 1, &journeys, &output)
    if not fits or output.next != output.end:
        raise ValueError(MISFIT)


# On so many pegs, how many disks add less than 2**power moves each: Pascal's triangle, capped.
cdef int CHEAPER[PEG_SLOTS][MAX_HEIGHT + 1]


cdef void tabulate_cheaper() noexcept:
    cdef int pegs, power
    for power in range(1, MAX_HEIGHT + 1):
        CHEAPER[2][power] = 1
        for pegs in range(3, PEG_SLOTS):
            CHEAPER[pegs][power] = min(CHEAPER[pegs][power - 1] + CHEAPER[pegs - 1][power], 1 << 20)


tabulate_cheaper()


cdef bint stewart(
    int n, int offset, int a, int b, int c, const uint8_t* others, int pegs, Output* out
) noexcept nogil:
    """Take n disks from a to c, parking the top ones on b. `others` are the rest of the pegs."""
    cdef uint8_t* start = out.next
    cdef int power = 0, parked
    cdef size_t size
    if n == 1:
        return checked_move(offset + 1, a, c, out)
    pegs = min(pegs, n + 1)
    while CHEAPER[pegs][power + 1] < n:
        power += 1
    parked = min(CHEAPER[pegs][power], n - CHEAPER[pegs - 1][power])

    if not stewart(parked, offset, a, c, b, others, pegs, out):
        return False
    size = out.next - start
    if not (stewart(n - parked, offset + parked, a, others[0], c, others + 1, pegs - 1, out)
            and has_room(size, out)):
        return False
    # The parked disks come back by the moves that took them there, with the three pegs renamed.
    if out.width == 1:
        copy_renamed(out, start, size, <uint8_t>a, <uint8_t>b, <uint8_t>c)
    else:
        copy_renamed(out, start, size, <uint16_t>a, <uint16_t>b, <uint16_t>c)
    return True


cdef enum:
    LANES = 48  # whole rows, and whole vector registers

cdef uint8_t IS_PEG[LANES]
cdef int column
for column in range(LANES):
    IS_PEG[column] = 0xFF if column % 3 else 0


cdef inline number renamed(number peg, number a, number b, number c) noexcept nogil:
    return (peg ^ (a ^ b if peg == a else 0) ^ (b ^ c if peg == b else 0)
            ^ (c ^ a if peg == c else 0))


cdef inline void copy_renamed(
    Output* output, const uint8_t* rows, size_t size, number a, number b, number c
) noexcept nogil:
    """Copy rows, with peg a as b, b as c, and c as a. The compiler vectorises the inner loop."""
    cdef number block[LANES]
    cdef number change
    cdef uint8_t* out = output.next
    cdef size_t done = 0, room = output.end - out
    cdef int lane
    output.next += size
    # The last block may run over. Later moves overwrite that, and only the very end has none.
    while done < size and done + sizeof(block) <= room:
        memcpy(block, rows + done, sizeof(block))
        for lane in range(LANES):
            change = block[lane] ^ renamed(block[lane], a, b, c)
            block[lane] ^= change & <number><signed char>IS_PEG[lane]
        memcpy(out + done, block, sizeof(block))
        done += sizeof(block)
    while done < size:
        memcpy(block, rows + done, 3 * sizeof(number))
        put_row(out + done, sizeof(number), block[0],
                renamed(block[1], a, b, c), renamed(block[2], a, b, c))
        done += 3 * sizeof(number)


def fill_stewart(out, int n, bytes pegs, int offset, int width):
    """Like `fill_tower`, from pegs[0] to pegs[1] by the Frame-Stewart method."""
    cdef Bytes target = borrow(out, PyBUF_WRITABLE)
    cdef Span names = span_of(pegs)  # A zero follows it, for the spare that one disk lacks.
    cdef Output output
    cdef bint fits
    if not (3 <= names.size < PEG_SLOTS and 1 <= n <= CHEAPER[names.size][MAX_HEIGHT]
            and 1 <= width <= 2):
        raise ValueError("no such tower")
    output.next, output.end = target.data, target.data + target.size
    output.width, output.offset = width, 0
    with nogil:
        fits = stewart(n, offset, names.data[0], names.data[2], names.data[1], names.data + 3,
                       <int>names.size, &output)
    if not fits or output.next != output.end:
        raise ValueError(MISFIT)
