"""The names that people give to pegs, and keeping people's text harmless."""

from collections.abc import Iterable

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_LABEL_LENGTH = 100
# The zero-width joiners are part of the spelling of Persian words and of emoji.
_JOINERS = "\u200c\u200d"


def peg_labels(labels: Iterable[object] | None, pegs: int | None) -> tuple[str, ...]:
    """Check one label for each peg. None stands for the letters, or for any number of pegs."""
    if labels is None:
        return tuple(LETTERS[:pegs])
    if not isinstance(labels, Iterable) or isinstance(labels, set | frozenset):
        raise TypeError(f"labels must be a sequence of names, not {type(labels).__name__}")
    if isinstance(labels, str) and "," in labels:
        raise ValueError(f"give labels as a list, such as {labels.split(',')}")
    names = tuple(map(str, labels))
    if pegs is not None and len(names) != pegs:
        raise ValueError(f"labels must name each of the {pegs} pegs, but {len(names)} were given")
    for position, name in enumerate(names):
        if not name.strip():
            raise ValueError(f"label {position + 1} is empty; give every peg a name")
        if len(name) > MAX_LABEL_LENGTH:
            raise ValueError(f"label {position + 1} is over {MAX_LABEL_LENGTH} characters long")
        if printable(name) != name:
            raise ValueError(f"the label {name!r} holds a control character; use plain text")
        if name in names[:position]:
            raise ValueError(f"the label {name!r} is repeated; give every peg its own")
    return names


def peg_name(peg: int) -> str:
    """A peg for an error message, which may be read in Python or on the command line."""
    return f"peg {peg} ({LETTERS[peg]})"


def printable(text: str) -> str:
    r"""Spell out whatever a terminal would obey instead of showing.

    >>> print(printable("\x1b[31mred"))
    \x1b[31mred
    """
    if text.isprintable():
        return text
    from unicodedata import category

    return "".join(
        character
        if category(character) not in ("Cc", "Cf", "Cs", "Zl", "Zp") or character in _JOINERS
        else ascii(character)[1:-1]
        for character in text
    )


def spreadsheet_text(text: str) -> str:
    """Stop a spreadsheet from running a cell as a formula."""
    is_number = text.removeprefix("-").isdecimal()
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and not is_number else text
