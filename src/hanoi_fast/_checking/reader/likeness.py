"""Whether an entry that is not a move of a list's shape is what is left of one."""

import re

from ..prefixes import shared_ends
from .shapes import Pattern, Shape, Tokens, pattern_of
from .tokens import NUMBER, RIGHT, UNCLOSED


def is_cut_short(tokens: Tokens, shape: Shape) -> bool:
    """Whether the entry is the beginning of a move, perhaps ending in the middle of a word."""
    pattern = [word for word in pattern_of(tokens) if word != UNCLOSED]
    if not pattern or len(pattern) > len(shape.pattern):
        return False
    *whole, last = pattern
    expected = shape.example[len(whole)]
    begun = expected.text.casefold().startswith(tokens[len(whole)].text.casefold())
    return tuple(whole) == shape.pattern[: len(whole)] and (last == expected.shape or begun)


def is_damaged(tokens: Tokens, text: str, shape: Shape) -> bool:
    """Whether the entry is a slip away from a move, holds one, or is a good part of one."""
    ours, theirs = pattern_of(tokens), shape.pattern
    if not ours or re.fullmatch(r"\W*\d+(\.\d+)?[.,;\"\s]*", text):  # a count, or a timing
        return False
    has_prose = any(t.is_word and (t.text[2:] or not t.text.isascii()) for t in tokens)
    if not shape.has_words and has_prose:
        # With so little to go by, "7 moves" is as near to "1 3" as a damaged move would be.
        opens_alike = ours[:2] == theirs[:2] and _is_near(ours, theirs)
        ends_alike = len(theirs) > 3 and ours[1 - len(theirs) :] == theirs[1:]
        return len(theirs) > 2 and (opens_alike or ends_alike)
    if is_cut_short(tokens, shape) and (2 * len(ours) >= len(theirs) or ">" in text):
        return True
    return not text.rstrip("* ").endswith(":") and _is_near(ours, theirs)


def holds(pattern: Pattern, part: Pattern) -> bool:
    return any(pattern[at : at + len(part)] == part for at in range(len(pattern)))


def _is_near(ours: Pattern, theirs: Pattern) -> bool:
    is_the_end = 2 * len(ours) >= len(theirs) and theirs[-len(ours) :] == ours
    opening = theirs[: max(3, len(theirs) // 2)]
    opens_alike = ours[: len(opening)] == opening and NUMBER in opening and opening[0] != NUMBER
    return holds(ours, theirs) or is_the_end or opens_alike or _one_slip_apart(ours, theirs)


def follows_a_prompt(tokens: Tokens, shape: Shape) -> bool:
    """Whether the entry is a move that was printed on the same line as a prompt."""
    pattern, size = pattern_of(tokens), len(shape.pattern)
    prompt = tokens[:-size]
    if pattern[-size:] != shape.pattern or not any(token.is_word for token in prompt):
        return False
    marks = pattern_of(prompt)
    if holds(marks, shape.pattern):
        return False
    return bool({":", "?", "=", RIGHT} & {*marks[-3:]}) or (shape.has_words and len(prompt) > 2)


def _one_slip_apart(one: Pattern, other: Pattern) -> bool:
    """One token changed, added or lost, or two that ran together."""
    head, tail = shared_ends(one, other)
    differing = len(one) - head - tail, len(other) - head - tail
    return max(differing) <= 1 or (tail > 1 and sum(differing) == 3)
