from collections.abc import Sequence
from typing import final

from .pure import Buffer

NAME: str

def fill_tower(out: Buffer, n: int, a: int, b: int, c: int, smallest: int, width: int) -> None: ...
def concatenate(out: Buffer, tiles: Sequence[bytes], bypass_cache: bool) -> None: ...
def replay(
    moves: Buffer, columns: int, width: int, positions: bytearray, allowed: bytes
) -> int: ...

@final
class LineTable:
    def add(self, head: bytes, tail: bytes, number: int) -> None: ...
    def scan(
        self, text: bytes, start: int, counter: bytearray, out: Buffer
    ) -> tuple[int, int, int]: ...
