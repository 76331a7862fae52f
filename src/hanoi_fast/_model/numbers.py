"""Whole numbers of any size, on their way in and out."""

from operator import index
from typing import Any

from .language import ENGLISH

# Errors and reports are always in English.
short_number, quantity = ENGLISH.number, ENGLISH.quantity


def checked_int(value: Any, name: str, least: int | None = None, most: int | None = None) -> int:
    """Return `value` as an int within its limits, or raise an error that names it."""
    if type(value) is not int:
        # NumPy's booleans are not instances of bool, and before NumPy 2.3 they pass as indexes.
        if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):
            raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
        value = index(value)
    if (least is not None and value < least) or (most is not None and value > most):
        allowed = f"{least} or more" if most is None else f"from {least} to {short_number(most)}"
        raise ValueError(f"{name} must be {allowed}, not {short_number(value)}")
    return int(value)


def digits(number: int, spec: str = "") -> str:
    """Format an integer, even one with more digits than Python agrees to convert."""
    try:
        return format(number, spec)
    except ValueError:
        from decimal import Decimal

        return format(Decimal(number), spec.removesuffix("d"))


def size_in_words(size: int) -> str:
    """
    >>> size_in_words(3 * 2**40)
    '3.3 TB'
    """
    for power, unit in enumerate(("kB", "MB", "GB", "TB", "PB", "EB"), start=1):
        if 1000 <= size < 1000 ** (power + 1):
            return f"{size / 1000**power:.1f} {unit}"
    return quantity(size, "byte")
