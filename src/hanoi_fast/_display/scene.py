"""What there is to show: a stretch of a plan on a board. Solutions and replayed lists both fit."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._plans.classic import Classic
from .._plans.plan import NOTHING, Plan, sequence
from .._plans.walk import move_at, play
from .._solving.solution import Solution
from .._values.labels import peg_labels, printable
from .._values.numbers import brief, counted, whole
from .._values.puzzle import Puzzle
from .._values.state import Move, State, trusted_state
from .._values.verdict import Verdict


@dataclass(frozen=True)
class Scene:
    """A position counts the moves made. The plan begins at `origin`, with the board as `start`."""

    title: str
    labels: tuple[str, ...]
    plan: Plan
    start: State
    first: int
    last: int
    origin: int = 0
    outcome: str = ""  # a replayed list's verdict, in words
    mistake: tuple[int, int] | None = None

    @property
    def disks(self) -> int:
        return len(self.start._positions)

    @property
    def total(self) -> int:
        return self.origin + self.plan.length

    def stacks(self, position: int) -> tuple[tuple[int, ...], ...]:
        positions = bytearray(self.start._positions)
        play(self.plan, position - self.origin, positions)
        return trusted_state(positions, len(self.labels)).stacks

    def move(self, position: int) -> Move:
        """The move that leads to this position."""
        return move_at(self.plan, position - 1 - self.origin)

    def caption(self, position: int) -> str:
        if position == self.origin:
            return f"After move {brief(position)}" if position else "Start"
        disk, source, target = self.move(position)
        return (
            f"Move {brief(position)} of {brief(self.total)}: "
            f"disk {disk} from {self.labels[source]} to {self.labels[target]}"
        )


def solution_scene(solution: Solution, labels: Iterable[object] | None) -> Scene:
    puzzle = solution.puzzle
    names = peg_labels(labels, puzzle.pegs)
    return Scene(
        title_of(puzzle), names, solution._plan, puzzle.start, solution._start, solution._stop
    )


def state_scene(state: State, labels: Iterable[object] | None) -> Scene:
    title = title_of(Puzzle(start=state))
    return Scene(title, peg_labels(labels, len(state.stacks)), NOTHING, state, 0, 0)


def replay_scene(
    verdict: Verdict,
    labels: Iterable[object] | None,
    skip: int | None = None,
    limit: int | None = None,
) -> Scene:
    """A verdict keeps the last moves' pegs. Undoing them finds their disks and their start."""
    if verdict.state is None or verdict.puzzle is None:
        raise ValueError(f"there is nothing to replay. {verdict._sentences[0]}")
    names, pegs = verdict._labels, verdict._last_moves
    stacks = [list(stack) for stack in verdict.state.stacks]
    nodes, moves = Classic(), []
    for source, target in zip(pegs[-2::-2], pegs[::-2], strict=True):
        stacks[source].append(stacks[target].pop())
        moves.append(nodes.move(stacks[source][-1], source, target))
    played = verdict.legal_moves
    origin = played - len(moves)
    first = origin if skip is None else whole(skip, "--skip", origin, played)
    last = played if limit is None else min(played, first + whole(limit, "--limit", 0))
    return Scene(
        title_of(verdict.puzzle),
        names if labels is None else peg_labels(labels, len(names)),
        sequence(moves[::-1]),
        State(stacks),
        first,
        last,
        origin,
        outcome=printable(" ".join(verdict._sentences)),
        mistake=verdict._mistake if last == played else None,
    )


def title_of(puzzle: Puzzle) -> str:
    facts = [counted(puzzle.disks, "disk")]
    if puzzle.pegs > 3:
        facts.append(f"{puzzle.pegs} pegs")
    if puzzle.rule != "classic":
        facts.append(f"{puzzle.rule if isinstance(puzzle.rule, str) else 'restricted'} moves")
    return f"Tower of Hanoi: {', '.join(facts)}"
