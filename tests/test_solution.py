import pickle
import random
from collections.abc import Sequence
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DATA, all_pairs, classic_move, play, recursion

import hanoi_fast as hf

pytestmark = pytest.mark.usefixtures("backend")
PUZZLES = [
    hf.Puzzle(8),
    hf.Puzzle(5, rule="cyclic"),
    hf.Puzzle(40, pegs=6),
    hf.Puzzle(start=[[7, 4, 1], [6, 3], [5, 2]], goal=[[5, 3], [7, 2], [6, 4, 1]]),
    hf.Puzzle(5, pegs=4, rule="linear"),
]
BOUND = st.none() | st.integers(-300, 300)


@given(st.integers(0, 8), BOUND, BOUND, BOUND, BOUND)
def test_windows_behave_like_a_lists_slices(disks, a, b, c, d):
    window, expected = hf.solve(disks)[a:b][c:d], recursion(disks)[a:b][c:d]
    assert (len(window), window.length, bool(window)) == (*[len(expected)] * 2, bool(expected))
    assert list(window) == expected == list(reversed(window))[::-1]
    assert [window[k] for k in range(-len(window), len(window))] == expected * 2
    for move in ((disk, *pair) for disk in range(10) for pair in all_pairs(3)):
        assert (move in window) == (move in expected)
    assert [window.state(k).positions for k in range(len(window) + 1)] == play(
        window.state(0).positions, expected
    )
    assert list(pickle.loads(pickle.dumps(window))) == expected


@given(
    puzzle=st.sampled_from(PUZZLES),
    bounds=st.tuples(BOUND, BOUND),
    picks=st.lists(st.integers(-999, 999)),
)
def test_a_solution_is_a_sequence_of_its_moves(puzzle, bounds, picks):
    window = hf.solve(puzzle)[slice(*bounds)]
    moves = list(map(tuple, window.to_array().tolist()))
    path = play(window.state(0).positions, moves, all_pairs(puzzle.pegs))
    indexes = [pick for pick in picks if -len(moves) <= pick < len(moves)]
    for wanted in indexes, np.array(indexes, np.int16), np.array(indexes, object):
        assert list(map(tuple, window[wanted].tolist())) == [moves[k] for k in indexes]
        assert list(map(tuple, window.states(wanted).tolist())) == [path[k] for k in indexes]
    assert window.states([len(moves)]).tolist() == [list(path[-1])]
    for move in {*moves[::7], (1, 0, 1), (2, 2, 0), (0, 0, 1), (1, 0, 0)}:
        assert window.count(move) == moves.count(move)
        assert move not in moves[3:] or window.index(move, 3) == moves.index(move, 3)


def test_a_subclass_sees_each_index_once(backend):
    class FromOne(hf.Solution):
        def __getitem__(self, index):
            return super().__getitem__(index - 1 if index > 0 else index)

    assert FromOne(hf.Puzzle(3))[-2] == (2, 1, 2)


def test_indexes_far_apart():
    solution, indexes = hf.solve(300), [2**299 - 1, 5, -1, 2**64, 2**64 + 9, -(2**70)]
    expected = [classic_move(300, index % solution.length) for index in indexes]
    assert list(map(tuple, solution[indexes].tolist())) == expected
    after = solution.states([index % solution.length + 1 for index in indexes]).tolist()
    before = solution.states([index % solution.length for index in indexes]).tolist()
    assert [play(row, [move])[1] for row, move in zip(before, expected, strict=True)] == [
        tuple(row) for row in after
    ]
    spread = np.array([2**64 - 2, 0, 2**63, 2**62 + 12345], np.uint64)
    assert hf.solve(64)[spread].tolist() == [list(classic_move(64, k)) for k in spread.tolist()]


def test_the_standard_library_takes_a_solution():
    assert isinstance(hf.solve(3), Sequence)
    assert set(random.Random(0).sample(hf.solve(3), 7)) == set(recursion(3))
    legend = hf.solve(64)
    assert (legend.count((63, 0, 1)), legend.index((64, "a", "C"))) == (1, 2**63 - 1)
    assert sum(legend.count((1, *pair)) for pair in all_pairs(3)) == 2**63


def test_letters_and_puzzles_stand_wherever_pegs_and_disks_do():
    assert hf.hanoi(3, "a", "C", "b").tolist() == list(map(list, recursion(3, 0, 2, 1)))
    puzzle = hf.Puzzle(3, start="b", goal="A", rule=["AB", ("b", 2), "ca"])
    assert puzzle == hf.Puzzle(3, start=1, goal=0, rule="cyclic") == hf.solve(puzzle).puzzle
    assert hf.count(puzzle) == hf.verify(hf.solve(puzzle), puzzle).optimal_length == 21
    assert hf.State.from_positions("BBa") == hf.State([[3], [2, 1], []])
    assert hf.verify("y x", 1, start="y", goal="x", labels="xyz")


def test_iteration_across_many_tiles():
    expected = recursion(18)[3:-5]
    assert list(hf.solve(18)[3:-5]) == expected
    assert list(reversed(hf.solve(18)[3:-5])) == expected[::-1]


@given(disks=st.sampled_from([64, 300, 1500]), fraction=st.fractions(0, 1))
def test_a_move_far_away_leads_from_its_state_to_the_next(disks, fraction):
    solution = hf.solve(disks)
    index = int((solution.length - 1) * fraction)
    assert solution[index] == classic_move(disks, index)
    assert play(solution.state(index).positions, [solution[index]])[1:] == [
        solution.state(index + 1).positions
    ]


def test_the_legend_is_lazy():
    legend = hf.solve(64)
    assert legend and legend.length == 2**64 - 1
    assert list(islice(legend, 7)) == recursion(3, 0, 2, 1)
    assert next(reversed(legend)) == legend[-1]
    assert (64, 0, 2) in legend and (64, 0, 1) not in legend and "abc" not in legend
    assert legend.state(legend.length) == legend.puzzle.goal
    assert eval(repr(legend[5:]), vars(hf)) == legend[5:] != legend
    with pytest.raises(OverflowError, match="length"):
        len(legend)


def test_values_are_immutable_and_hashable():
    state = hf.State([[3], [2, 1], []])
    assert (
        {state} == {hf.State.from_positions([1, 1, 0])} != {hf.State.from_positions([1, 1, 0], 4)}
    )
    assert state.stacks == ((3,), (2, 1), ())
    assert len({hf.solve(3), hf.solve(np.int8(3)), hf.solve(3).puzzle, hf.Puzzle(3)}) == 2
    for value, name in (state, "stacks"), (hf.Puzzle(3), "disks"), (hf.solve(3), "length"):
        with pytest.raises(AttributeError):
            setattr(value, name, 1)


def test_stored_pickles_keep_opening():
    move, state, window, verdict = pickle.loads((DATA / "values.pickle").read_bytes())
    assert (move, state) == (hf.Move(1, 0, 2), hf.State([[3], [2, 1], []]))
    assert list(window) == list(hf.solve(70, rule="cyclic")[2**65 : 2**65 + 3])
    assert (verdict.reason, verdict.puzzle) == ("larger-on-smaller", hf.Puzzle(2))
    assert "smaller disk 1" in str(verdict)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("solve(3.0)", TypeError, "disks must be a whole number"),
        ("solve(True)", TypeError, "bool"),
        ("count('3')", TypeError, "str"),
        ("solve()", TypeError, "number of disks"),
        ("solve(3, start='AB')", TypeError, "start"),
        ("solve(3, pegs=3.0)", TypeError, "pegs"),
        ("hanoi(-1)", ValueError, "n must be from 0"),
        ("hanoi(3, 0, 0, 2)", ValueError, "different"),
        ("reference.hanoi(-1)", ValueError, "0 or more"),
        ("solve(10_001)", ValueError, "10,000"),
        ("solve(10**5000)", ValueError, "10,000"),
        ("count(100_001)", ValueError, "100,000"),
        ("solve(3, pegs=27)", ValueError, "3 to 26"),
        ("solve(3)[7]", IndexError, "7 moves"),
        ("solve(3)[-8]", IndexError, "7 moves"),
        ("solve(3)[1.0]", TypeError, "index"),
        ("solve(3)[::2]", ValueError, "islice"),
        ("solve(3).state(8)", ValueError, "0 to 7"),
        ("solve(3).chunks(0)", ValueError, "size"),
        ("solve(3).to_array(threads=0)", ValueError, "threads"),
        ("State([[1, 2], [], []])", ValueError, r"disk 2 lies on the smaller disk 1 on peg 0"),
        ("State([[3, 1], [], []])", ValueError, "disk 2 is missing"),
        ("State([[2, 1], [1], []])", ValueError, "disk 1 appears twice"),
        ("State([1, 2, 3])", TypeError, "stacks"),
        ("State.from_positions([0, 3])", ValueError, "peg of disk 2"),
        ("solve(start=[[1], [], []], goal=[[2, 1], [], []])", ValueError, "disk 2 is in only one"),
        ("solve(start=[[1], [], []], goal=[[1], [], [], []])", ValueError, "3 pegs but"),
        ("solve(start=[[1], [], [], []], pegs=3)", ValueError, "3 pegs but"),
        ("solve(3, goal=3)", ValueError, "goal peg must be from 0 to 2, not 3"),
        ("solve(3, rule='round')", ValueError, "unknown rule 'round'"),
        ("solve(3, rule=[(0, 1), (1, 0), (2, 0)])", ValueError, "to peg 2"),
        ("solve(3, rule=[(0, 5)])", ValueError, "not 5"),
        ("solve(17, pegs=4, rule='linear')", ValueError, "4,294,967,296 positions.* at most 16"),
        ("solve(3, goal='D')", ValueError, "from A to C, not 'D'"),
        ("hanoi(3, 'a', 'b', 'A')", ValueError, "different"),
        ("solve(Puzzle(3), start=0)", TypeError, "brings its own"),
        ("solve(Puzzle(10_001))", ValueError, "10,000"),
        ("solve(3)[[0, 7]]", IndexError, "index 7 is outside"),
        ("solve(3)[np.array([2, -8])]", IndexError, "index -8 is outside"),
        ("solve(3)[np.array([2**63], 'u8')]", IndexError, "9,223,372,036,854,775,808"),
        ("solve(3).states([8])", IndexError, "index 8"),
        ("solve(3)[[1.0]]", TypeError, "float"),
        ("solve(3)[np.ones(2)]", TypeError, "float"),
        ("solve(3)[[True, False]]", TypeError, "bool"),
        ("solve(3)[np.ones(7, bool)]", TypeError, "mask"),
        ("solve(3)[np.ones((2, 2), int)]", TypeError, "one dimension"),
        ("solve(3).states(3)", TypeError, "array or a list"),
        ("solve(3).index((3, 0, 1))", ValueError, "not among"),
    ],
)
def test_bad_input_is_refused_by_name(call, error, words):
    with pytest.raises(error, match=words):
        eval(call, {**vars(hf), "np": np})
