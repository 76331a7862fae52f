"""What `explain` says of each kind of puzzle."""

import pytest

import hanoi_fast as hf
from hanoi_fast._display.explain import explanation
from hanoi_fast._display.lesson import LEGEND, PROOF, RULES

SWAP = {"start": [[3], [2, 1], []], "goal": [[2, 1], [3], []]}


def explained(solution):
    return " ".join(explanation(solution, "ABCD"[: solution.puzzle.pegs]).split())


def test_it_gives_the_lesson():
    text = explained(hf.solve(3))
    assert all(words in text for topic in (RULES, PROOF, LEGEND) for words in topic.paragraphs)


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (SWAP, "It goes from A to B by way of C."),
        ({**SWAP, "rule": "cyclic"}, "It goes straight from A to B."),
        ({**SWAP, "rule": "cyclic"}, "Goal: 1, 2 on A; 3 on B. Rule: only A to B, B to C, C to A."),
        ({"start": [[1], [], [2]], "rule": "linear"}, "Disk 1 is the largest out of place"),
        ({"disks": 3, "pegs": 4, "rule": "linear"}, "It takes 19 moves. No solution is shorter."),
    ],
)
def test_it_tells_what_the_moves_do(puzzle, words):
    assert words in explained(hf.solve(**puzzle))


def test_a_search_has_no_calls():
    text = explained(hf.solve(3, pegs=4, rule="linear"))
    assert "come from a search" in text and "The calls" not in text
