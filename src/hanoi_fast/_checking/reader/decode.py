"""Bytes or text, in any encoding and with any line ending, become blocks of UTF-8 lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from ..move_list import Stop

BLOCK_BYTES = 1 << 18
SOFT_END = b"\0\n"  # Ends a piece of a very long line. Text has no NUL of its own.
_FOLDS = (b"},", b"],", b"),", b") ", b";", b",", b" ")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# For each legacy encoding, the codes of its punctuation, kana and everyday characters.
_EVERYDAY = {
    "cp932": rb"[\x81-\x83\x88-\x98][\x40-\xfc]",
    "gb18030": rb"[\xa1-\xa5\xb0-\xd7][\xa1-\xfe]",
    "cp950": rb"[\xa1-\xc6][\x40-\x7e\xa1-\xfe]",
}
_CONTROLS = bytes([*range(1, 7), *range(14, 26), *range(28, 32)])
_WAY_OUT = "name its encoding with --encoding (encoding= in Python)"


def chunks_of(source: Any) -> Iterator[str | bytes]:
    if hasattr(source, "read"):
        try:
            while chunk := source.read(BLOCK_BYTES):
                yield chunk
        except UnicodeError as error:
            raise Stop("bad-encoding", f"{error}; open the file with mode 'rb'") from None
    else:
        for start in range(0, len(source), BLOCK_BYTES):
            chunk = source[start : start + BLOCK_BYTES]
            yield chunk if isinstance(chunk, str) else bytes(chunk)


def blocks(
    chunks: Iterable[str | bytes], encoding: str | None, notes: list[str]
) -> Iterator[bytes]:
    """Each block is whole lines, and each line ends in a line feed."""
    if encoding is not None:
        try:
            "a".encode(encoding)
        except (LookupError, UnicodeError):
            raise ValueError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or gbk") from None
    pending, is_first = b"", True
    for chunk in _utf8(iter(chunks), encoding, notes):
        if b"\0" in chunk or (is_first and _is_binary(chunk[:4096])):
            raise Stop("binary", f"this is binary data; if it is text after all, {_WAY_OUT}")
        pending += chunk.removeprefix(codecs.BOM_UTF8) if is_first else chunk
        is_first = False
        if len(pending) >= BLOCK_BYTES:
            held = b"\r" if pending.endswith(b"\r") else b""  # It may be half of a CR LF.
            block, pending = _whole_lines(_line_feeds(pending.removesuffix(held)))
            pending += held
            yield block
    if pending:
        yield _line_feeds(pending).removesuffix(b"\n") + b"\n"


def _is_binary(opening: bytes) -> bool:
    return len(opening) - len(opening.translate(None, _CONTROLS)) > 1 + len(opening) // 50


def _line_feeds(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def _whole_lines(text: bytes) -> tuple[bytes, bytes]:
    """Split off what must wait for more text."""
    if b"\n" not in text:
        fold = next((fold for fold in _FOLDS if text.count(fold) > 64), None)
        if fold is None:
            raise Stop(
                "too-large", f"over {BLOCK_BYTES:,} bytes go by with no line or list in them"
            )
        text = text.replace(fold, fold + SOFT_END)
    end = text.rfind(b"\n") + 1
    # A move that is laid out over several lines stays in one block.
    opener, closer = (
        max(text.rfind(bracket, max(0, end - 400), end) for bracket in brackets)
        for brackets in (b"[{(", b"]})")
    )
    if opener > closer:
        end = text.rfind(b"\n", 0, opener) + 1 or end
    return text[:end], text[end:]


def _utf8(chunks: Iterator[str | bytes], encoding: str | None, notes: list[str]) -> Iterator[bytes]:
    opening = next(chunks, b"")
    if isinstance(opening, str):
        yield from (str(chunk).encode("utf-8", "replace") for chunk in chain([opening], chunks))
        return
    rest: Iterator[Any] = chunks
    while len(opening) < 4096 and (more := next(rest, b"")):  # A pipe may give a little at a time.
        opening += more
    rest = chain([opening], rest)
    if encoding is None and (encoding := _wide_encoding(opening)) is None:
        for chunk in rest:  # ASCII is the same in all the others, so the choice can wait.
            if not chunk.isascii():
                chunk += next(rest, b"")
                encoding, rest = _narrow_encoding(chunk), chain([chunk], rest)
                break
            yield chunk
        if encoding in (None, "utf-8"):
            yield from rest
            return
        notes.append(f"The text is not UTF-8, and was read as {encoding}.")
    assert encoding is not None
    try:
        yield from (text.encode("utf-8", "replace") for text in codecs.iterdecode(rest, encoding))
    except UnicodeError:
        raise Stop("bad-encoding", f"the text is not valid {encoding}; {_WAY_OUT}") from None


def _wide_encoding(opening: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if opening.startswith(mark):
            return encoding
    even, odd = opening[0:4096:2].count(0), opening[1:4096:2].count(0)
    if max(even, odd) > min(len(opening), 4096) // 16 + 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow_encoding(sample: bytes) -> str:
    """UTF-8 if it is, else the encoding that makes everyday characters of it, else Western."""
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    foreign = len(text) - len(text.encode("ascii", "ignore"))
    if foreign and text.count("\ufffd") <= foreign // 20:
        return "utf-8"
    shares = {"latin-1": 0.6}
    for encoding, everyday in _EVERYDAY.items():
        with suppress(UnicodeError):
            text = codecs.getincrementaldecoder(encoding)().decode(sample)
            codes = [c.encode(encoding) for c in set(text) if not c.isascii()]
            shares[encoding] = sum(bool(re.fullmatch(everyday, c)) for c in codes) / (
                len(codes) or 1
            )
    with suppress(UnicodeError):
        sample.decode("cp1252")
        shares["cp1252"] = shares.pop("latin-1")
    return max(shares, key=lambda encoding: shares[encoding])
