"""Verdicts on moves that are already data."""

import io
from itertools import cycle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import all_pairs, distances, play, recursion

import hanoi_fast as hf
from hanoi_fast._checking import sequences

pytestmark = pytest.mark.usefixtures("backend")
RIGHT = recursion(4)
TEXT = "".join(f"{'ABC'[s]} -> {'ABC'[t]}\n" for _, s, t in RIGHT)


@pytest.mark.parametrize("disks", [4, None])
def test_every_kind_of_input(tmp_path, disks):
    (tmp_path / "moves").write_text(TEXT)
    np.save(tmp_path / "moves.npy", RIGHT)
    for moves in (
        RIGHT,
        iter(RIGHT),
        [move[1:] for move in RIGHT],
        [("ABC"[s], "ABC"[t]) for _, s, t in RIGHT],
        [(d, ["sun", "moon", "star"][s], ["sun", "moon", "star"][t]) for d, s, t in RIGHT],
        *(np.array(RIGHT, dtype) for dtype in ("u1", "i1", "u2", ">u2", "i8", "u8", object)),
        np.asfortranarray(RIGHT),
        np.array(RIGHT)[:, 1:],
        hf.solve(4),
        hf.solve(4).chunks(4),
        memoryview(hf.hanoi(4)),
        tmp_path / "moves.npy",
        TEXT,
        TEXT.encode(),
        TEXT.splitlines(),
        io.StringIO(TEXT),
        io.BytesIO(TEXT.encode("utf-16")),
        tmp_path / "moves",
    ):
        verdict = hf.verify(moves, disks)
        assert (verdict.status, verdict.legal_moves) == ("optimal", 15), (moves, str(verdict))
        assert verdict and verdict.solved and verdict.puzzle == hf.Puzzle(4)


@pytest.mark.parametrize(
    ("move", "reason", "words"),
    [
        ((2, 1, 0), "empty-peg", "peg B, which is empty"),
        ((3, 0, 1), "not-on-top", "under disk 2"),
        ((1, 0, 1), "not-on-top", "on peg C"),
        ((2, 0, 2), "larger-on-smaller", "disk 2 on the smaller disk 1"),
        ((2, 0, 0), "same-peg", "same peg"),
        ((2, 0, 3), "no-such-peg", "A, B, C"),
        ((2, 0, -1), "no-such-peg", "A, B, C"),
        ((2, 0, 65537), "no-such-peg", "A, B, C"),
        ((0, 0, 1), "no-such-disk", "3 disks"),
        ((2**32 + 2, 0, 1), "no-such-disk", "3 disks"),
    ],
)
def test_reasons(move, reason, words):
    for moves in [(1, 0, 2), move], np.array([(1, 0, 2), move]):
        verdict = hf.verify(moves, 3)
        assert (verdict.status, verdict.reason, verdict.legal_moves) == ("illegal", reason, 1)
        assert (verdict.state.stacks, verdict.remaining) == (((3, 2), (), (1,)), 6)
        assert words in str(verdict) and not verdict


def test_a_move_that_the_rule_forbids():
    assert hf.verify(RIGHT, 4, rule="cyclic").reason == "forbidden-move"


POSITIONS = st.tuples(*[st.integers(0, 2)] * 4)


@given(
    POSITIONS, POSITIONS, st.integers(0, 15), st.lists(st.sampled_from(all_pairs(3)), max_size=9)
)
def test_every_figure_agrees_with_search(monkeypatch, start, goal, good, wandering):
    monkeypatch.setattr(sequences, "BATCH_MOVES", 4)
    ends = {"start": hf.State.from_positions(start), "goal": hf.State.from_positions(goal)}
    moves = [move[1:] for move in hf.solve(**ends)[:good]] + wandering
    path, to_goal = play(start, moves), distances(goal, all_pairs(3))
    far = [to_goal[positions] for positions in path]
    verdict = hf.verify(np.array(moves, int), **ends)
    assert (verdict.legal_moves, verdict.state.positions) == (len(path) - 1, path[-1])
    assert (verdict.optimal_length, verdict.remaining) == (far[0], far[-1])
    assert verdict.first_detour == next(
        (k for k in range(1, len(far)) if far[k] >= far[k - 1]), None
    )
    assert verdict.solved == (len(path) > len(moves) and path[-1] == goal)


def test_longer_than_needed():
    verdict = hf.verify([(1, 0, 1), (1, 1, 2)], 1)
    assert (verdict.status, verdict.first_detour, verdict.optimal_length) == ("solved", 1, 1)


def test_reaching_the_goal_and_leaving_it_is_unfinished():
    assert hf.verify([*RIGHT, (1, 2, 0)], 4).status == "unfinished"


def test_a_tower_on_the_wrong_peg():
    verdict = hf.verify(recursion(3, 0, 2, 1), 3)
    assert verdict.status == "unfinished"
    assert "stands on peg B" in verdict.notes[0]
    assert hf.verify(recursion(3, 0, 2, 1)).puzzle == hf.Puzzle(3, goal=1)


@pytest.mark.parametrize(
    ("moves", "puzzle"),
    [
        ([(0, 1), (1, 2), (2, 3)], {"disks": 1, "pegs": 4, "rule": "linear"}),
        ([(2, 1, 3), (1, 0, 3)], {"start": [[1], [2], [], []]}),
        (list(hf.solve(7, pegs=5)), {"disks": 7, "pegs": 5}),
    ],
)
def test_an_unknown_optimum_is_said_to_be_unknown(moves, puzzle):
    verdict = hf.verify(moves, **puzzle)
    assert (verdict.status, verdict.optimal_length, verdict.remaining) == ("solved", None, 0)
    assert "optimum is unknown" in str(verdict)


@pytest.mark.parametrize(
    "puzzle", [{"disks": 19}, {"disks": 6, "rule": "linear"}, {"disks": 40, "pegs": 4}], ids=str
)
def test_a_solution_is_judged_on_its_own_puzzle(puzzle):
    assert hf.verify(hf.solve(**puzzle)).status == "optimal"


@pytest.mark.parametrize("goal", [1, 2])
def test_unordered_names_are_settled_from_the_whole_list(monkeypatch, goal):
    monkeypatch.setattr(sequences, "_ITEMS_AT_A_TIME", 4)
    names = ["sun", "moon", "star"]
    moves = [(d, names[s], names[t]) for d, s, t in RIGHT]
    assert hf.verify(moves, 4, goal=goal).status == "optimal"


def test_an_endless_list_stops_at_its_first_illegal_move():
    assert hf.verify(cycle(RIGHT), 4).legal_moves == 15


@pytest.mark.parametrize("item", [(1, 0), None, (1.0, 2, 0), (True, 2, 0), (1, 2, 0, 0), "xyz"])
def test_an_item_that_is_no_move(item):
    verdict = hf.verify([*RIGHT, item], 4)
    assert (verdict.status, verdict.legal_moves) == ("unreadable", 15)


def test_numeric_labels_renumber_the_pegs():
    for labels in (1, 2, 3), (-1, 0, 1), (70000, 20000, 30000):
        relabelled = [(d, labels[s], labels[t]) for d, s, t in RIGHT]
        for moves in relabelled, np.array(relabelled):
            assert hf.verify(moves, 4, labels=labels) and not hf.verify(moves, 4)
        assert not hf.verify(hf.hanoi(4), 4, labels=labels)


def test_an_explicit_rule_overrules_a_solutions_own():
    assert hf.verify(hf.solve(3, rule="cyclic"), rule="classic").optimal_length == 7


def test_repr_of_more_digits_than_python_converts():
    assert len(repr(hf.verify([], 9100, rule="linear"))) > 4300


def test_no_moves():
    assert [hf.verify([], n).status for n in (0, 1, None)] == [
        "optimal",
        "unfinished",
        "unreadable",
    ]


def test_the_callers_own_mistakes_raise():
    with pytest.raises(TypeError, match="integers"):
        hf.verify(np.ones((7, 3)))
    with pytest.raises(TypeError, match="moves must be"):
        hf.verify(7)
    with pytest.raises(ValueError, match="unknown encoding"):
        hf.verify(b"A C", encoding="klingon")
