"""Reads one program's outputs together: one encoding, one format, one prompt and one farewell."""

import re
from pathlib import Path
from typing import Any

from ..._formats.reading.decode import BLOCK_BYTES, encoding_of
from ..._formats.template import pieces_of
from ..._model.puzzle import Puzzle
from ..._model.state import tower_peg
from ..._model.text import quoted
from ..verdict import Verdict
from ..verify import verify

_MOST_TRIMMED_BYTES = 10**7  # Trimming holds an output in memory.
_AMOUNT = re.compile(r"\d[\w.+-]*(?: \w+)?")  # as in: 1 move, 7 moves, 2.5e-05 s


def opening_of(file: Path) -> bytes:
    with open(file, "rb") as stream:
        return stream.read(BLOCK_BYTES)


class Outputs:
    """Ask for the largest size first. It has the most to go on, so its format serves for all."""

    def __init__(self, files: list[Path], options: dict[str, Any]) -> None:
        self._options, self._goal_doubt = options, list[str]()
        self._first = self._model = Verdict(status="unreadable")  # with a format, and with moves
        self._short = [file for file in files if file.stat().st_size < _MOST_TRIMMED_BYTES]
        sample = opening_of(max(files, key=lambda file: file.stat().st_size))
        # A NUL means UTF-16 or a binary format, which `verify` tells at any size.
        self._encoding = None if b"\0" in sample else options["encoding"] or encoding_of(sample)

    def verdict(self, source: Path | str, puzzle: Puzzle | None, **more: Any) -> Verdict:
        options = {**self._options, **more}
        if isinstance(source, str) or options["encoding"] or not self._encoding:
            return verify(source, puzzle, **options)
        with open(source, encoding=self._encoding, errors="replace") as text:
            return verify(text, puzzle, **options)

    def judged(self, file: Path, puzzle: Puzzle) -> tuple[Verdict, list[str]]:
        """The verdict, and what is doubtful about it if it is a pass."""
        shared = self._reading_like(self._model, puzzle)
        source: Path | str = file
        verdict, doubts = self.verdict(file, puzzle, **shared), list[str]()
        self._first = self._first if self._first.template else verdict
        if verdict.status == "unreadable" and (trimmed := self._trimmed(file, self._first, puzzle)):
            source, doubts = trimmed
            verdict = self.verdict(source, puzzle, **shared)
        if not self._model.template and verdict.legal_moves > 2:
            self._model = verdict
        notes = verdict.notes
        if notes and not shared and (given := self._reading_like(verdict, puzzle)):
            notes = self.verdict(source, puzzle, **given).notes  # Those on the format are gone.
            # If another goal would put the pegs in another order, the list has chosen its own.
            start, goal = tower_peg(puzzle.start), tower_peg(puzzle.goal)
            other = {"start": puzzle.start, "goal": min({0, 1, 2} - {start, goal})}
            if self.verdict(source, None, pegs=puzzle.pegs, **other).labels != verdict.labels:
                name = given["labels"][goal or 0]
                self._goal_doubt = [f"The goal was inferred to be {name}; --labels settles it."]
        if verdict and puzzle.disks < 2 and not shared and verdict.template == self._first.template:
            # One move cannot put the pegs in order, but a longer list can, even a wrong one.
            verdict = self.verdict(source, puzzle, **self._reading_like(self._first, puzzle))
        if verdict.status == "unreadable" and self._encoding and "utf" not in self._encoding:
            return verdict, [f"It was read as {self._encoding}; if not, give --encoding."]
        doubts += [note for note in notes if note not in verify([], puzzle).notes]
        return verdict, self._goal_doubt + doubts if verdict else []

    def _reading_like(self, model: Verdict, puzzle: Puzzle) -> dict[str, Any]:
        is_given = any(self._options[name] for name in ("format", "template", "strict"))
        if is_given or not (model.template and model.puzzle):
            return {}
        # Where the disks count from the largest, the smallest one's number depends on the size.
        more = puzzle.disks - model.puzzle.disks
        template = re.sub(
            r"\{(\d+)-disk", lambda field: f"{{{int(field[1]) + more}-disk", model.template
        )
        try:
            verify("", puzzle, template=template, labels=model.labels)
        except ValueError:  # Not all that is sniffed can be given.
            return {}
        return {"template": template, "labels": model.labels}

    def _trimmed(self, file: Path, tried: Verdict, puzzle: Puzzle) -> tuple[str, list[str]] | None:
        """The text without its prompt and its farewell, and notes on those that name a peg."""
        if not (tried.template and tried.labels and self._encoding) or self._options["strict"]:
            return None
        names = "|".join(map(re.escape, tried.labels))
        move, peg = _any_move(tried.template, names), rf"(?<![a-zA-Z\d])({names})(?![a-zA-Z\d])"
        parts = {f: move.split(f.read_text(self._encoding, "replace")) for f in self._short}
        lists = {each: texts for each, texts in parts.items() if len(texts) > 1}
        if file not in lists or len(lists) < 2:
            return None
        start, goal = tower_peg(puzzle.start), tower_peg(puzzle.goal)
        kept, notes, wording = lists[file].copy(), [], re.sub(r"{.*?}", " ", tried.template).split()
        for end, step in (0, 1), (-1, -1):
            shapes = [_AMOUNT.sub("0", each[end]).split("\n")[::step] for each in lists.values()]
            lines = kept[end].split("\n")[::step]
            for number, (line, *shape) in enumerate(zip(lines, *shapes, strict=False)):
                pegs = [tried.labels.index(name) for name in re.findall(peg, line)]
                is_the_task = pegs[:1] == [start] and goal in pegs and len(set(pegs)) == len(pegs)
                is_damaged = all(word in line for word in wording) if wording else len(pegs) == 1
                if len(set(shape)) > 1 or is_damaged or (pegs[1:] and not is_the_task):
                    break
                notes += [f"Taken for a prompt or a farewell: {quoted(line)}"] * bool(pegs)
                lines[number] = ""
            kept[end] = "\n".join(lines[::step])
        return "".join(kept), notes


def _any_move(template: str, names: str) -> re.Pattern[str]:
    """An expression for a move, in any letter case and with any blanks around its marks."""
    fields = {None: "", "": ".{0,400}?", "source": f"(?:{names})", "target": f"(?:{names})"}
    tokens: list[str] = []
    for piece in pieces_of(template, reading=True):
        tokens += map(re.escape, re.findall(r"\S|^ $", piece.text))
        tokens.append(fields.get(piece.field, r"-?\d+"))
    return re.compile("(" + r"\s*".join(filter(None, tokens)) + ")", re.IGNORECASE)
