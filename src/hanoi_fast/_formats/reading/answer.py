"""Which part of a model's reply is its answer: not its thinking, and only its last answer block."""

import re
from collections.abc import Iterable, Iterator

TAG = re.compile(rb"<(/?)(?i:(think|thinking|reasoning)|(?:final_?)?answer)>")


def answer_in(blocks: Iterable[bytes]) -> Iterator[bytes | None]:
    """The text, with only the line breaks of what is no answer. None voids all that came before."""
    is_answer, is_thinking = True, False
    for block in blocks:
        start = 0
        for tag in TAG.finditer(block) if b"<" in block else ():
            yield _kept(block[start : tag.start()], is_answer)
            start, (closes, thinks) = tag.end(), tag.groups()
            if thinks:
                is_answer, is_thinking = bool(closes), not closes
            elif not is_thinking:
                is_answer = not closes
            if thinks or (is_answer and not closes):
                yield None
        yield _kept(block[start:], is_answer)


def _kept(text: bytes, is_answer: bool) -> bytes:
    return text if is_answer else b"\n" * text.count(b"\n")
