"""An entry's text as words, marks, and the slots that may hold a disk or a peg."""

import re
from functools import lru_cache
from typing import NamedTuple

# What a slot shows in a shape. Words and marks show themselves.
NUMBER, NAME = "<number>", "<name>"
SLOTS = (NUMBER, NAME)
RIGHT, LEFT, UNCLOSED = "→", "←", "<unclosed>"
LONGEST_ENTRY = 400
HUGE = "9" * 9  # Stands for any number that is too long to be a disk or a peg.
ANY_STEP = "9876501234567890"  # Takes a step number's place, so that its line repeats.

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
# Scripts with no spaces between words are taken a character at a time.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_ACCENTS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u200c\u200d"
_TOKEN = re.compile(
    rf"""(?P<grouped>^\W*\d{{1,3}}(?:,\d{{3}})+(?=[:.)\s]))
      | (?P<number>(?:(?<=[\s,;\[(>→])-)?\d+)(?:\.0+\b|(?:st|nd|rd|th)\b)?
      | (?P<right>[-=—–─~]*>+|[-=—–─]*[→⟶⇒⟹➔➜➝➞➡↦⇾⭢►▶]|\\(?:to|(?:long)?[rR]ightarrow)\b)
      | (?P<left><+[-=—–─]+|[←⟵⇐⟸⬅][-=—–─]*|\\(?:gets|(?:long)?[lL]eftarrow)\b)
      | (?P<tagged>[{_LATIN}]+_?\d+)
      | (?P<word>~~|[{_LATIN}]+|[{_UNSPACED}\ue000-\uf8ff\U0001f300-\U0001faff]
          |(?:[^\W\d_{_LATIN}{_UNSPACED}]|[{_ACCENTS}])+)
      | (?P<mark>[^\s*`'"“”‘’_$\\\ufe0f\ufeff\u200b\u200e\u200f])""",
    re.VERBOSE,
)
_ASIDE = re.compile(r" \(([^()]*)\)")


class Token(NamedTuple):
    shape: str
    text: str

    @property
    def is_word(self) -> bool:
        return self.shape not in SLOTS and bool(self.text)


@lru_cache(maxsize=4096)
def tokens_of(text: str) -> tuple[Token, ...]:
    """Emphasis, quotes, spacing, asides and the marks around the entry make no difference.

    >>> [token.shape for token in tokens_of("**Disk 2:** A --> C.")]
    ['disk', '<number>', ':', '<name>', '→', '<name>']
    """
    text = text[:LONGEST_ENTRY]
    tokens = _tokens(" ".join(text) if re.fullmatch("[A-C]{2}|[a-c]{2}", text) else text)
    if " (" in text:
        # What stands outside an aside must be enough for a move.
        rest = _tokens(_ASIDE.sub(lambda aside: "" if _is_prose(aside[1]) else aside[0], text))
        slots = [slot.shape for slot in slots_of(rest)]
        tokens = rest if len(slots) > 2 or slots == [NAME, NAME] else tokens
    return (*tokens, Token(UNCLOSED, "")) if is_unclosed(text) else tokens


def _is_prose(aside: str) -> bool:
    """As "the smallest" and "onto disk 3" are, but not "disk 3" or "from A to C"."""
    tokens = _tokens(aside)
    words, slots = sum(token.is_word for token in tokens), len(slots_of(tokens))
    return words > 2 * slots or (words == 2 and slots == 1)


def _tokens(text: str) -> tuple[Token, ...]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        found = match[kind]
        if kind in ("number", "grouped"):
            number = found if kind == "number" else re.sub(r"\D", "", found)
            tokens.append(Token(NUMBER, str(int(number)) if len(number) < 10 else HUGE))
        elif kind == "tagged" or (len(found) == 1 and found.lower() != found.upper()):
            tokens.append(Token(NAME, found))
        elif kind == "word":
            tokens.append(Token(found.casefold(), found))
        else:
            tokens.append(Token({"right": RIGHT, "left": LEFT}.get(kind, found), ""))
    filled = [place for place, token in enumerate(tokens) if token.text]
    return tuple(tokens[filled[0] : filled[-1] + 1]) if filled else ()


def is_unclosed(text: str) -> bool:
    return sum(map(text.count, "[{(")) > sum(map(text.count, "]})"))


def slots_of(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    return tuple(token for token in tokens if token.shape in SLOTS)
