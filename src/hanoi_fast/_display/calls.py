"""A plan's nodes in words: as calls, and as steps of the call above."""

from collections.abc import Sequence

from .._plans.plan import MOVE, Plan


def call_text(plan: Plan, labels: Sequence[str]) -> str | None:
    """How the node reads in a call stack. A lone move is no call."""
    if plan.is_sequence:
        return "route(start, goal)"
    if plan.shape is MOVE:
        return None
    disks = plan.largest if plan.smallest == 1 else _disks(plan)
    source, target = labels[plan.source], labels[plan.target]
    spares = ", ".join(labels[spare] for spare in plan.spares)
    if plan.is_classic:
        return f"hanoi({disks}, {source}, {spares}, {target})"
    if plan.shape.allowed is None:
        return f"hanoi({disks}, {source}, [{spares}], {target})"
    return f"tower({disks}, {source}, {target})"


def step_text(plan: Plan, labels: Sequence[str]) -> str:
    return f"Move {_disks(plan)} from {labels[plan.source]} to {labels[plan.target]}"


def _disks(plan: Plan) -> str:
    return (
        f"disk {plan.largest}"
        if plan.shape.height == 1
        else f"disks {plan.smallest}–{plan.largest}"
    )
