"""Turns a played game into a verdict, in words that teach."""

from contextlib import suppress

from .._plans.planners import UnsupportedError, is_proven, length_of
from .._values.numbers import brief, counted
from .._values.puzzle import Puzzle
from .._values.rules import allowed_pairs
from .._values.state import tower_peg
from .._values.verdict import Status, Verdict
from .move_list import MoveList, Stop, quoted
from .referee import Game

_STATUS_AT_A_STOP: dict[str, Status] = {
    "elided": "unfinished",
    "truncated": "unfinished",
    "not-on-top": "illegal",
}


def unreadable(stop: Stop, puzzle: Puzzle | None) -> Verdict:
    return Verdict(
        status="unreadable",
        reason=stop.reason,
        line=stop.line,
        puzzle=puzzle,
        _sentences=(f"Unreadable{_at(stop.line)}: {stop.words}.",),
    )


def verdict_on(game: Game, moves: MoveList, notes: list[str]) -> Verdict:
    played, stop, mistake = counted(game.played, "move"), game.stop, None
    reason, line = (stop.reason, stop.line) if stop else (None, None)
    remaining = game.distance(game.state)
    status: Status
    if game.illegal_move:
        status, mistake = "illegal", (game.illegal_move[-2], game.illegal_move[-1])
        reason, words = _broken_rule(game, game.illegal_move, moves.names)
        line, text = moves.locate(game.played)
        move = f"move {game.played + 1:,}" + (f", {quoted(text)}," if text else "")
        headline = f"Illegal{_at(line)}: {move} {words}."
    elif stop:
        status = _STATUS_AT_A_STOP.get(stop.reason, "unreadable")
        headline = f"{status.capitalize()}{_at(line)}: after {played}, {stop.words}."
    elif remaining != 0:
        status, headline = "unfinished", f"Unfinished: the list ends after {played}, all legal."
    elif game.played == game.optimal_length:
        status, headline = "optimal", f"Optimal: solved in {played}, the fewest possible."
    else:
        status, headline = "solved", f"Solved in {played}."
        if game.optimal_length is not None:
            headline = f"Solved in {played}, where {brief(game.optimal_length)} would do."
    sentences = [headline]
    if game.first_detour:
        where = _at(moves.locate(game.first_detour - 1)[0])
        sentences.append(f"Move {game.first_detour:,}{where} is the first that gets no closer.")
    if remaining and status != "unreadable":
        sentences.append(f"The goal is still {counted(remaining, 'move')} away.")
    return Verdict(
        status=status,
        legal_moves=game.played,
        reason=reason,
        line=line,
        state=game.state,
        puzzle=game.puzzle,
        optimal_length=game.optimal_length,
        remaining=remaining,
        first_detour=game.first_detour,
        notes=(*moves.notes, *notes, *_remarks(game, moves.names)),
        _sentences=tuple(sentences),
        _labels=moves.names,
        _last_moves=game.last_moves(),
        _mistake=mistake,
    )


def _at(line: int | None) -> str:
    return "" if line is None else f" at line {line:,}"


def _broken_rule(game: Game, move: list[int], names: tuple[str, ...]) -> tuple[str, str]:
    *named, source, target = move
    puzzle, stacks = game.puzzle, game.state.stacks
    if max(source, target) >= puzzle.pegs:
        return "no-such-peg", f"names a peg that does not exist; the pegs are {', '.join(names)}"
    if named and not 1 <= named[0] <= puzzle.disks:
        there_are = counted(puzzle.disks, "disk")
        return "no-such-disk", f"names a disk that does not exist; the puzzle has {there_are}"
    here, there = f"peg {names[source]}", f"peg {names[target]}"
    if source == target:
        return "same-peg", f"goes from {here} to the same peg"
    if not stacks[source]:
        return "empty-peg", f"takes a disk from {here}, which is empty"
    top = stacks[source][-1]
    if named and named[0] != top:
        peg = game.state.positions[named[0] - 1]
        where = f"under disk {top}" if peg == source else f"on peg {names[peg]}"
        return "not-on-top", f"takes disk {named[0]} from {here}, but that disk is {where}"
    if (source, target) not in allowed_pairs(puzzle.rule, puzzle.pegs):
        return "forbidden-move", f"goes from {here} to {there}, which the rule forbids"
    beneath = stacks[target][-1]
    return "larger-on-smaller", f"puts disk {top} on the smaller disk {beneath}, on {there}"


def _remarks(game: Game, names: tuple[str, ...]) -> list[str]:
    puzzle, remarks = game.puzzle, []
    stands_on, goal = tower_peg(game.state), tower_peg(puzzle.goal)
    if game.played and stands_on is not None and goal is not None and stands_on != goal:
        remarks.append(
            f"The tower stands on peg {names[stands_on]}, but the goal is peg {names[goal]}."
        )
    if game.optimal_length is None:
        remarks.append("The optimum is unknown, so only the rules and the goal were judged.")
        with suppress(UnsupportedError):
            if not is_proven(puzzle):
                best = counted(length_of(puzzle), "move")
                remarks.append(f"The best known solution has {best}, which is not proven shortest.")
    return remarks
