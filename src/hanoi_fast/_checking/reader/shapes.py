"""Groups entries by shape: what is left of one when its numbers and names are blanked out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from unicodedata import category

from ..prefixes import shared_ends
from .columns import Columns, Row, find_columns
from .entries import Entry, Kind
from .tokens import LEFT, NAME, RIGHT, SLOTS, Token, slots_of, tokens_of

Tokens = tuple[Token, ...]
Pattern = tuple[str, ...]
SAMPLE_ROWS = 128
# A list of one move has no second line to learn its pegs' names from.
_USUAL_NAMES = ("left", "middle", "center", "centre", "right")
_LONGEST_NAME = 8
_NEIGHBOURS = 4


@dataclass(eq=False)
class Shape:
    example: Tokens
    rows: list[Row] = field(default_factory=list)  # of its first few different entries

    @cached_property
    def pattern(self) -> Pattern:
        return pattern_of(self.example)

    @cached_property
    def columns(self) -> Columns | None:
        """None unless entries of this shape may be moves."""
        if len(self.rows) == 1 and len(self.rows[0]) > 5:  # Prose, and slow to rule out.
            return None
        columns = find_columns(self.example, self.rows)
        return columns if columns and (columns.convincing or columns.move_like) else None

    @property
    def has_words(self) -> bool:
        return any(token.is_word for token in self.example)


def pattern_of(tokens: Tokens) -> Pattern:
    return tuple(token.shape for token in tokens)


def row_of(tokens: Tokens) -> Row:
    return tuple(slot.text for slot in slots_of(tokens))


def shapes_of(
    entries: Sequence[Entry], early_uses: Sequence[int], labels: Iterable[str]
) -> tuple[list[Tokens], list[Shape | None]]:
    """Each entry's tokens, and its shape if it is text."""
    shared: dict[Token, Token] = {}
    plain = [tuple(shared.setdefault(t, t) for t in tokens_of(entry.text)) for entry in entries]
    names = {pattern_of(tokens_of(name)) for name in (*_USUAL_NAMES, *labels)}
    learned = set(_learned_names([tokens for tokens in plain if tokens]))
    # Two names side by side are not a third.
    names |= {n for n in learned if not any({n[:i], n[i:]} <= learned for i in range(len(n)))}
    names = {name for name in names if name and not set(name) & {*SLOTS}}
    openers = {name[0] for name in names}
    tokens = [_named(entry, names, openers) for entry in plain]

    shapes: dict[Pattern, Shape] = {}
    uses: Counter[Pattern] = Counter()
    for entry, used in zip(tokens, early_uses, strict=True):
        shape = shapes.setdefault(pattern_of(entry), Shape(entry))
        uses[shape.pattern] += used
        if len(shape.rows) < SAMPLE_ROWS:
            shape.rows.append(row_of(entry))
    aliases = dict(_second_wordings(list(shapes.values()), uses))
    aliases |= dict(_with_remarks(shapes))
    for alias, shape in aliases.items():
        shape.rows += [row[: len(shape.rows[0])] for row in alias.rows]
        vars(shape).pop("columns", None)
    found = [shapes[pattern_of(entry)] for entry in tokens]
    return tokens, [
        aliases.get(shape, shape) if entry.kind is Kind.TEXT else None
        for entry, shape in zip(entries, found, strict=True)
    ]


def _learned_names(entries: list[Tokens]) -> Iterator[Pattern]:
    """Nearby moves often share one peg. The words in which they differ then name the others."""
    patterns = [pattern_of(entry) for entry in entries]
    for place, other in enumerate(patterns):
        for one in patterns[max(0, place - _NEIGHBOURS) : place]:
            if one == other or abs(len(one) - len(other)) >= _LONGEST_NAME:
                continue
            head, tail = shared_ends(one, other)
            ours, theirs = one[head : len(one) - tail], other[head : len(other) - tail]
            if head + tail and _is_name(ours) and _is_name(theirs) and {*ours}.isdisjoint(theirs):
                yield from (ours, theirs)
            elif len(ours) > 1 and ours[1:-1] == theirs[1:-1] and ours[-1:] == theirs[:1]:
                # One move's target is the next one's source, as under the cyclic rule.
                yield from filter(_is_name, (ours[:1], ours[-1:], theirs[-1:]))


def _is_name(words: Pattern) -> bool:
    is_short = 0 < len(words) <= 3 or 0 < sum(map(len, words)) <= _LONGEST_NAME
    return is_short and all(category(word[0]) in ("Ll", "Lo", "Lm", "Mn", "So") for word in words)


def _named(tokens: Tokens, names: set[Pattern], openers: set[str]) -> Tokens:
    """Turn the longest name at each place into a slot."""
    pattern, result, place = pattern_of(tokens), [], 0
    while place < len(tokens):
        sizes = range(min(_LONGEST_NAME, len(tokens) - place), 0, -1)
        size = pattern[place] in openers and next(
            (size for size in sizes if pattern[place : place + size] in names), 0
        )
        if size:
            words = [token.text for token in tokens[place : place + size]]
            result.append(Token(NAME, (" " if len(words[0]) > 1 else "").join(words)))
        else:
            result.append(tokens[place])
        place += size or 1
    return tuple(result)


def _second_wordings(shapes: list[Shape], uses: Counter[Pattern]) -> Iterator[tuple[Shape, Shape]]:
    """A program's base case often has a print statement of its own, with a word more or less."""
    for base, other in pairwise(shape for shape in shapes if shape.example):
        takes_turns = uses[base.pattern] > 1 and uses[base.pattern] - uses[other.pattern] in (0, 1)
        if takes_turns and base.has_words and other.has_words:
            shorter, longer = sorted((base.pattern, other.pattern), key=len)
            rest = iter(longer)
            same_slots = pattern_of(slots_of(base.example)) == pattern_of(slots_of(other.example))
            # Words added to just one line might be "do not".
            is_habit = uses[other.pattern] > 1 or longer == base.pattern
            if same_slots and is_habit and all(word in rest for word in shorter):
                yield other, base


def _with_remarks(shapes: dict[Pattern, Shape]) -> Iterator[tuple[Shape, Shape]]:
    """A move and then a remark, as in "A -> C (the largest disk)", is still that move."""
    for pattern, shape in shapes.items():
        for end in range(len(pattern) - 1, 1, -1):
            if pattern[end] in "(.:-—|" and (plain := shapes.get(pattern[:end])):
                remark = shape.example[end:]
                has_a_move = len(slots_of(remark)) > 1 or {RIGHT, LEFT, NAME} & {*pattern[end:]}
                is_prose = sum(len(token.text) for token in remark if token.is_word) > 3
                if is_prose and not has_a_move and plain.columns:
                    yield shape, plain
                    break
