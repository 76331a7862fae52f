# Iterates over rows as objects. Equal moves are one object, so a step is a look-up in a table.

cdef extern from "Python.h":
    ctypedef struct PyObject


@cython.final
@cython.no_gc_clear
cdef class Moves:
    """Moves(tiles, width, disks, pegs, make, backwards) gives make(row) for each row of each tile.

    `disks` is the range of those that move. Backwards, each tile is read from its end.
    """
    cdef const uint8_t* row
    cdef Py_ssize_t left, stride
    cdef size_t first_disk, disks, pegs
    cdef int width
    cdef PyObject** table  # `made` holds what it points to.
    cdef object tiles, tile, make, room
    cdef list made

    def __cinit__(self, tiles, int width, disks, int pegs, make, bint backwards):
        if not (1 <= width <= 2 and 0 < pegs <= PEG_SLOTS and len(disks) <= 0xFFFF):
            raise ValueError("no such moves")
        self.tiles, self.make, self.made = iter(tiles), make, []
        self.width, self.stride = width, -3 * width if backwards else 3 * width
        self.first_disk, self.disks, self.pegs = disks.start, len(disks), pegs
        self.room = allocate(self.disks * pegs * pegs * sizeof(PyObject*), True)
        self.table = <PyObject**>(<Bytes>self.room).data

    def __iter__(self):
        return self

    def __next__(self):
        cdef uint16_t wide[3]
        cdef size_t disk, source, target, place
        with cython.critical_section(self):
            while self.left == 0:
                self.take(next(self.tiles))
            if self.width == 1:
                disk, source, target = self.row[0], self.row[1], self.row[2]
            else:
                memcpy(wide, self.row, 6)
                disk, source, target = wide[0], wide[1], wide[2]
            self.left -= 1
            self.row += self.stride if self.left else 0
            if disk - self.first_disk >= self.disks or source >= self.pegs or target >= self.pegs:
                raise ValueError("no such moves")
            place = ((disk - self.first_disk) * self.pegs + source) * self.pegs + target
            if self.table[place] == NULL:
                self.made.append(move := self.make((disk, source, target)))
                self.table[place] = <PyObject*>move
            return <object>self.table[place]

    cdef int take(self, bytes tile) except -1:
        cdef Span rows = span_of(tile)
        self.tile, self.left = tile, rows.size // (3 * self.width)
        self.row = rows.data
        if self.stride < 0 and self.left:
            self.row -= (self.left - 1) * self.stride
        PyErr_CheckSignals()  # Nothing else would, while C code drains this.
        return 0
