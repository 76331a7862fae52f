"""Takes out of a text, and out of its format, what makes no difference to a reader."""

import re
import unicodedata
from typing import Any

from ..format import Format
from ..reading.pattern import pattern_of
from .words import ASKS, either, words_for

_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")  # \x1b[32m
# <br>, </li><li>, or the \n of a JSON string, but not LaTeX's \neq
_LINE_BREAK = re.compile(r"(?:</?(?:br|li|ol|ul|pre) ?/?>)+|\\n(?!e[wq])")
# The "Enter number of disks" of "Enter number of disksA -> B"
_REST = rf"[a-z ]*[a-z](?=[A-Z])|[\w ]*?(?i:{either(words_for('disks', 'amount'))})"
_BARE_PROMPT = re.compile(rf"(?m){ASKS}(?:{_REST})(?! ?[:?>]| \(\d+-)")
_INVISIBLE = "\ufeff\ufe0f\u200b\u200e\u200f"


def with_a_marked_prompt(opening: bytes) -> bytes:
    """A prompt gets a colon, since the first move may follow it with nothing between."""
    prompt = _BARE_PROMPT.search(text := opening.decode(), 0, 1000)
    return f"{text[: prompt.end()]}: {text[prompt.end() :]}".encode() if prompt else opening


def plain(text: str) -> str:
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "<" in text or "\\" in text:
        text = _LINE_BREAK.sub(";", text)
    if text.isascii():
        return text
    for character in _INVISIBLE:
        text = text.replace(character, "")
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)  # as the Arabic ٣


def lenient_pattern(form: Format) -> Any:
    """Markdown's emphasis is as good as a blank."""
    return pattern_of(form, plain, "*`")
