# Turns rows into objects. Equal moves are one object, so each is a look-up in a table.


@cython.final
cdef class Moves:
    """Moves(width, disks, pegs, make).of(rows) is the list of make(row) for each row.

    `disks` is the range of those that move. Only one thread at a time may use it.
    """
    cdef size_t width, first_disk, disks, pegs
    cdef Bytes table  # for each move, 0 or its place in `made`
    cdef object make
    cdef list made

    def __cinit__(self, int width, disks, int pegs, make):
        if not (1 <= width <= 2 and 0 < pegs <= PEG_SLOTS and len(disks) <= 0xFFFF):
            raise ValueError("no such moves")
        self.width, self.first_disk, self.disks, self.pegs = width, disks.start, len(disks), pegs
        self.table = allocate(self.disks * pegs * pegs * sizeof(uint32_t), True)
        self.make, self.made = make, [None]

    def of(self, bytes rows not None):
        cdef const uint8_t* row = span_of(rows).data
        cdef uint32_t* table = <uint32_t*>self.table.data
        cdef uint16_t wide[3]
        cdef size_t disk, source, target, place, _
        cdef list moves = [], made = self.made
        for _ in range(len(rows) // (3 * self.width)):
            if self.width == 1:
                disk, source, target = row[0], row[1], row[2]
            else:
                memcpy(wide, row, 6)
                disk, source, target = wide[0], wide[1], wide[2]
            if disk - self.first_disk >= self.disks or source >= self.pegs or target >= self.pegs:
                raise ValueError("no such moves")
            place = ((disk - self.first_disk) * self.pegs + source) * self.pegs + target
            if table[place] == 0:
                made.append(self.make((disk, source, target)))
                table[place] = <uint32_t>len(made) - 1
            moves.append(made[table[place]])
            row += 3 * self.width
        return moves
