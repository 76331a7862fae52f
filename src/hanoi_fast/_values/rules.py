"""Which moves between pegs a rule allows."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from .labels import peg_name
from .numbers import whole

Pairs = tuple[tuple[int, int], ...]
Rule = str | Pairs
RuleLike = str | Iterable[Iterable[int]]
RULE_NAMES = ("classic", "cyclic", "linear")


@lru_cache(maxsize=64)
def allowed_pairs(rule: Rule, pegs: int) -> Pairs:
    """The rule as sorted ``(source, target)`` pairs."""
    if not isinstance(rule, str):
        return rule
    pairs = permutations(range(pegs), 2)
    if rule == "cyclic":
        return tuple((a, b) for a, b in pairs if b == (a + 1) % pegs)
    if rule == "linear":
        return tuple((a, b) for a, b in pairs if abs(a - b) == 1)
    return tuple(pairs)


def checked_rule(rule: RuleLike, pegs: int) -> Rule:
    """Return the rule's name if it has one, or else its sorted pairs."""
    if isinstance(rule, str):
        if rule not in RULE_NAMES:
            raise ValueError(
                f"unknown rule {rule!r}; use {', '.join(RULE_NAMES)} or a list of allowed pairs"
            )
        return str(rule)
    try:
        given = [tuple(pair) for pair in rule]
    except TypeError:
        raise TypeError("rule must be a name or a list of (source, target) pairs") from None
    found = set()
    for pair in given:
        if len(pair) != 2:
            raise ValueError(f"the rule holds {pair!r}, which is not a (source, target) pair")
        source, target = (whole(peg, "a peg in the rule", 0, pegs - 1) for peg in pair)
        if source == target:
            raise ValueError(f"the rule leads from {peg_name(source)} to itself")
        found.add((source, target))
    pairs = tuple(sorted(found))
    _require_connected(pairs, pegs)
    return next((name for name in RULE_NAMES if allowed_pairs(name, pegs) == pairs), pairs)


def _require_connected(pairs: Pairs, pegs: int) -> None:
    for origin in range(pegs):
        reached = {origin}
        while more := {target for source, target in pairs if source in reached} - reached:
            reached |= more
        if len(reached) < pegs:
            cut_off = min(set(range(pegs)) - reached)
            raise ValueError(
                f"the rule leaves no way from {peg_name(origin)} to {peg_name(cut_off)}; "
                "every peg must be able to reach every other"
            )
