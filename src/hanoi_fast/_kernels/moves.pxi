# Turns rows into objects. Equal moves are one object, so each is a look-up in a table.

cdef extern from "references.h":
    bint NEEDS_A_LOCK
    object new_reference(PyObject* object)


@cython.final
cdef class Tile:
    cdef Bytes pointers
    cdef list made  # keeps the objects alive


@cython.final
cdef class Chain:
    """Yields the objects of each tile. itertools.chain over lists takes a fifth longer."""
    cdef object tiles
    cdef Tile tile
    cdef PyObject** moves
    cdef Py_ssize_t at, stop, step

    def __iter__(self):
        return self

    def __next__(self):
        if NEEDS_A_LOCK or self.at == self.stop:
            return self.next_slowly()
        self.at += self.step
        return new_reference(self.moves[self.at])

    @cython.critical_section
    cdef next_slowly(self):
        cdef Py_ssize_t last
        while self.at == self.stop:
            self.tile = <Tile?>next(self.tiles)
            self.moves = <PyObject**>self.tile.pointers.data
            last = self.tile.pointers.size // sizeof(PyObject*) - 1
            self.at = -1 if self.step > 0 else last + 1
            self.stop = last if self.step > 0 else 0
        self.at += self.step
        return new_reference(self.moves[self.at])


@cython.final
cdef class Moves:
    """Moves(width, disks, pegs, make).of(rows) is a tile of make(row) for each row.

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
        cdef size_t disk, source, target, place, at, count = len(rows) // (3 * self.width)
        cdef list made = self.made
        cdef Tile tile = Tile()
        tile.pointers, tile.made = allocate(count * sizeof(PyObject*), False), made
        for at in range(count):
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
            (<PyObject**>tile.pointers.data)[at] = <PyObject*>made[table[place]]
            row += 3 * self.width
        return tile

    def chain(self, tiles, bint backwards):
        """The objects of the tiles in turn, each tile from its end if `backwards`."""
        cdef Chain chain = Chain()
        chain.tiles, chain.step = iter(tiles), -1 if backwards else 1
        return chain
