"""Bytes or text, in any encoding and with any line ending, become blocks of plain UTF-8."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import Any

from .move_list import Stop

BLOCK_BYTES = 1 << 18
# A list has too few different characters to tell Windows-1252 from the rest, and read as one of
# those, it loses only its accents.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932"),
)
_WAY_OUT = "name its encoding with --encoding (encoding= in Python)"
_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_MARKED_BREAK = re.compile(r"</?(?:br|li|ol|ul|pre) ?/?>(?:</?(?:br|li|ol|ul|pre) ?/?>)*")
_ESCAPED_BREAK = re.compile(r"\\n(?!e[wq])")  # as in a JSON string, but not LaTeX's \neq
_INVISIBLE = "\ufeff\ufe0f\u200b\u200e\u200f"


def chunks_of(source: Any) -> Iterator[Any]:
    """Text or bytes, in chunks that are whole but for the last."""
    if not hasattr(source, "read"):
        yield from (source[at : at + BLOCK_BYTES] for at in range(0, len(source), BLOCK_BYTES))
        return
    try:
        while chunk := source.read(BLOCK_BYTES):
            while len(chunk) < BLOCK_BYTES and (more := source.read(BLOCK_BYTES - len(chunk))):
                chunk += more
            yield chunk
    except UnicodeError as error:
        raise Stop("bad-encoding", f"{error}; open the file with mode 'rb'") from None


def require_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        raise ValueError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or gbk") from None


def decoded(chunks: Iterator[Any], encoding: str | None, notes: list[str]) -> Iterator[bytes]:
    """Blocks end between words, and lines end in a line feed."""
    first = next(chunks, "")
    decoder = None if isinstance(first, str) else _decoder(bytes(first), encoding, notes)
    newlines, held = io.IncrementalNewlineDecoder(decoder, translate=True), ""
    try:
        for chunk in chain([first], chunks):
            text = held + newlines.decode(chunk)
            end = text.rfind("\n") + 1 or max(map(text.rfind, " ,")) + 1 or len(text)
            held = text[end:]
            yield _checked(text[:end])
        yield _checked(held + newlines.decode(first[:0], final=True))
    except UnicodeError:
        raise Stop("bad-encoding", f"the text is not valid {encoding}; {_WAY_OUT}") from None


def encoding_of(opening: bytes) -> str:
    import chardet

    found = chardet.detect(
        opening, include_encodings=_ENCODINGS, no_match_encoding="cp932", compat_names=False
    )["encoding"]
    # It takes a terminal's colour codes for binary data. Real binary data has a NUL in it.
    return "utf-8" if found in (None, "ascii") else str(found)


def _decoder(opening: bytes, encoding: str | None, notes: list[str]) -> codecs.IncrementalDecoder:
    if encoding:
        return codecs.getincrementaldecoder(encoding)()
    found = encoding_of(opening)
    if not found.startswith("utf"):
        notes.append(f"The text is not UTF-8, and was read as {found}; if not, {_WAY_OUT}.")
    return codecs.getincrementaldecoder(found)("replace")


def _checked(text: str) -> bytes:
    if "\0" in text:
        raise Stop("binary", f"this is binary data; if it is text after all, {_WAY_OUT}")
    return plain(text).encode("utf-8", "replace")


def plain(text: str) -> str:
    """The text without what makes no difference to a reader. Templates and labels get this too."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "<" in text:
        text = _MARKED_BREAK.sub(";", text)
    if "\\" in text:
        text = _ESCAPED_BREAK.sub(";", text)
    if text.isascii():
        return text
    for character in _INVISIBLE:
        text = text.replace(character, "")
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)
