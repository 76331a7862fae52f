"""Turns a played game into a verdict, in words that teach."""

from .._formats.reading.move_list import MoveList, Stop
from .._model.numbers import quantity, short_number
from .._model.puzzle import Puzzle
from .._model.rules import broken_rule, rule_in_words
from .._model.state import positions_of, tower_peg
from .._model.text import quoted
from .._solvers.choice import solver_for
from .diagnosis import diagnoses
from .referee import Game
from .verdict import Account, Status, Verdict, with_account

_STATUS_AT_A_STOP: dict[str, Status] = {
    "elided": "unfinished",
    "truncated": "unfinished",
    "not-on-top": "illegal",
}
_ABOUT_THE_FORMAT = ("no-moves", "damaged-move", "extra-text", "ambiguous")


def unreadable(stop: Stop, puzzle: Puzzle | None) -> Verdict:
    verdict = Verdict(
        status="unreadable",
        reason=stop.reason,
        line=stop.line,
        puzzle=puzzle,
        template=stop.template,
        labels=stop.labels,
    )
    headline = f"Unreadable{_at(stop.line)}: {stop.words}."
    return with_account(
        verdict, Account((headline, *_reading(stop.reason, stop.template, stop.labels)))
    )


def verdict_on(game: Game, moves: MoveList, notes: list[str]) -> Verdict:
    remaining, mistake = game.distance(game.state), game.illegal_move
    status, reason, line, headline = _outcome(game, moves)
    sentences = [headline]
    if status == "unreadable" and moves.template:
        sentences += _reading(reason, moves.template, moves.labels)
    if game.first_detour:
        where = _at(moves.locate(game.first_detour - 1)[0])
        sentences.append(f"Move {game.first_detour:,}{where} is the first that gets no closer.")
    if remaining and status != "unreadable":
        sentences.append(f"The goal is still {quantity(remaining, 'move')} away.")
    verdict = Verdict(
        status=status,
        legal_moves=game.played,
        reason=reason,
        line=line,
        state=game.state,
        puzzle=game.puzzle,
        optimal_length=game.optimal_length,
        remaining=remaining,
        first_detour=game.first_detour,
        notes=(*moves.notes, *notes, *_remarks(game, moves.labels), *diagnoses(game, moves)),
        template=moves.template,
        labels=moves.labels,
    )
    pegs = (mistake[-2], mistake[-1]) if mistake else None
    return with_account(verdict, Account(tuple(sentences), game.last_moves(), pegs))


def _outcome(game: Game, moves: MoveList) -> tuple[Status, str | None, int | None, str]:
    """The status, the reason, the line, and all of that in a sentence."""
    played, puzzle = quantity(game.played, "move"), game.puzzle
    if game.illegal_move:
        *named, source, target = game.illegal_move
        move, positions = (named[0] if named else None, source, target), positions_of(game.state)
        reason = broken_rule(*move, positions, puzzle.pegs, puzzle.rule)
        assert reason  # The kernel and the model keep the same rules.
        line, text = moves.locate(game.played)
        which = f"move {game.played + 1:,}" + (f", {quoted(text)}," if text else "")
        words = rule_in_words(reason, *move, positions, moves.labels)
        return "illegal", reason, line, f"Illegal{_at(line)}: {which} {words}."
    if stop := game.stop:
        status = _STATUS_AT_A_STOP.get(stop.reason, "unreadable")
        headline = f"{status.capitalize()}{_at(stop.line)}: after {played}, {stop.words}."
        return status, stop.reason, stop.line, headline
    if not game.is_won:
        return "unfinished", None, None, f"Unfinished: the list ends after {played}, all legal."
    if game.played == game.optimal_length:
        return "optimal", None, None, f"Optimal: solved in {played}, the fewest possible."
    fewest = game.optimal_length
    where = "" if fewest is None else f", where {short_number(fewest)} would do"
    return "solved", None, None, f"Solved in {played}{where}."


def _reading(reason: str | None, template: str | None, labels: tuple[str, ...] | None) -> list[str]:
    """The reading that was tried, and the flags that settle it."""
    if reason not in _ABOUT_THE_FORMAT:
        return []
    flags = "--template and --labels (template= and labels= in Python)"
    if template is None:
        return [f"If it has moves, say how they are written with {flags}."] * (reason == "no-moves")
    pegs = ", ".join(labels or ())
    return [f"Moves were read as {template!r}, with the pegs {pegs}. To change that, give {flags}."]


def _at(line: int | None) -> str:
    return "" if line is None else f" at line {line:,}"


def _remarks(game: Game, names: tuple[str, ...]) -> list[str]:
    puzzle, remarks = game.puzzle, []
    stands_on, goal = tower_peg(game.state), tower_peg(puzzle.goal)
    if game.played and stands_on is not None and goal is not None and stands_on != goal:
        is_spare = not (game.illegal_move or game.stop) and stands_on != tower_peg(puzzle.start)
        remarks.append(
            f"The tower stands on peg {names[stands_on]}, but the goal is peg {names[goal]}"
            + (": the list ends on the spare peg." if is_spare else ".")
        )
    if game.optimal_length is None:
        remarks.append("The optimum is unknown, so only the rules and the goal were judged.")
        if not (solver := solver_for(puzzle)).is_proven:
            best = quantity(solver.distance(), "move")
            remarks.append(f"The best known solution has {best}, which is not proven shortest.")
    return remarks
