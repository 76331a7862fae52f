"""The binary formats: NumPy's and Parquet."""

import io
from collections.abc import Iterator

from .._plans.tiles import portions
from .._solving.arrays import item_type, item_width
from .._solving.solution import Solution
from .._solving.tables import arrow_reader
from .._system.extras import require
from .._values.numbers import counted
from .output import Block, Output

_NPY_BLOCK_MOVES = 1 << 19  # A block is still in the cache when the system copies it out.
_ROW_GROUP_MOVES = 1 << 22


def npy_output(solution: Solution) -> Output:
    import numpy as np

    width = item_width(solution.puzzle.disks)
    if 3 * width * solution.length >= 2**63:
        raise ValueError(
            f"{counted(solution.length, 'move')} are more than an npy file can hold; "
            "write a part of them (a slice, or --skip and --limit)"
        )
    header = io.BytesIO()
    fields = {
        "descr": np.dtype(item_type(width)).str,
        "fortran_order": False,
        "shape": (solution.length, 3),
    }
    np.lib.format.write_array_header_1_0(header, fields)

    def blocks() -> Iterator[Block]:
        yield header.getvalue(), 0
        rows, buffer = solution._rows(), memoryview(bytearray(3 * width * _NPY_BLOCK_MOVES))
        for moves in portions(solution.length, _NPY_BLOCK_MOVES):
            yield rows.array(moves, buffer[: 3 * width * moves]), moves

    return Output(header.tell() + 3 * width * solution.length, blocks())


def parquet_output(solution: Solution) -> Output:
    # How well moves compress is only known by trying, so the size is scaled up from a sample.
    sample = solution[:_ROW_GROUP_MOVES]
    sample_size = sum(len(data) for data, _ in _parquet_blocks(sample))
    return Output(sample_size * (solution.length // _ROW_GROUP_MOVES), _parquet_blocks(solution))


def _parquet_blocks(solution: Solution) -> Iterator[Block]:
    parquet = require("pyarrow.parquet", "arrow", "Parquet output")
    chunks = solution.chunks(_ROW_GROUP_MOVES)
    reader = arrow_reader(chunks, solution.puzzle, solution._start, solution._stop)
    pending = io.BytesIO()  # The writer counts its own offsets, so this can be emptied as we go.

    def drained() -> bytes:
        data = pending.getvalue()
        pending.seek(0)
        pending.truncate()
        return data

    with parquet.ParquetWriter(pending, reader.schema, compression="zstd") as writer:
        for batch in reader:
            writer.write_batch(batch, row_group_size=_ROW_GROUP_MOVES)
            yield drained(), batch.num_rows
    yield drained(), 0
