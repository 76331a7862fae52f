import pickle
from itertools import islice

import pytest
from oracles import all_pairs, play

import hanoi_fast as hf
from hanoi_fast._cross_check import check
from hanoi_fast._kernels import pure

MIXED = {"start": [[5, 2], [4, 1], [3]], "goal": [[4], [3, 1], [5, 2]]}
PUZZLES = {
    "classic": hf.Puzzle(12),
    "cyclic": hf.Puzzle(8, rule="cyclic"),
    "five pegs": hf.Puzzle(60, start=3, goal=1, pegs=5),
    "mixed": hf.Puzzle(**MIXED),
    "searched": hf.Puzzle(5, pegs=4, rule="linear"),
}


@pytest.mark.parametrize("disks", [0, 1, 15, 25, 64, 257])
def test_only_compiled_code_that_agrees_is_true(backend, monkeypatch, disks):
    monkeypatch.setattr(check, "_SAMPLED_WINDOW", 300)
    result = hf.cross_check(disks)
    assert (result.first_difference, result.other_fault) == (None, None)
    assert bool(result) == (backend.NAME == "cython") == ("NOT checked" not in str(result))
    assert result.sampled == (disks > 24) == ("sampled" in str(result))
    assert result.sampled or result.moves_compared == 2**disks - 1
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (PUZZLES["cyclic"], "plain recursion on all 3,343 moves"),
        (PUZZLES["five pegs"], "plain recursion on all"),
        (PUZZLES["mixed"], "no recursion applies, so plain Python replayed all"),
        (PUZZLES["searched"], "replayed all 57 moves"),
        (hf.Puzzle(40, start=1, goal=0), "closed form"),
        (hf.Puzzle(40, rule=["AB", "BC", "CA", "AC"]), "sampled windows"),
        (hf.Puzzle(300, pegs=4), "sampled windows"),
        (hf.Puzzle(start=hf.State.from_positions([0, 1, 1, 2] * 10)), "replayed"),
    ],
    ids=str,
)
def test_every_kind_of_puzzle(backend, monkeypatch, puzzle, words):
    monkeypatch.setattr(check, "_SAMPLED_WINDOW", 100)
    result = hf.cross_check(puzzle)
    assert (result.first_difference, result.other_fault) == (None, None)
    assert words in str(result)


def test_the_reference_recursions_are_legal_and_take_names():
    rule = [(0, 1), (1, 0), (1, 2), (2, 1)]
    assert play([0] * 4, hf.reference.restricted(4, rule), rule)[80:] == [(2,) * 4]
    assert play([0] * 9, hf.reference.frame_stewart(9, range(4)), all_pairs(4))[41:] == [(3,) * 9]
    assert list(islice(hf.reference.hanoi(3, "a", "b", "c"), 2)) == [(1, "a", "c"), (2, "a", "b")]


def spoil(place):
    """Changes one byte of what a kernel wrote."""

    def plant(honest):
        def faulty(out, *arguments):
            result = honest(out, *arguments)
            if memoryview(out).nbytes > place:
                memoryview(out).cast("B")[place] ^= 1
            return result

        return faulty

    return plant


def lawless(honest):
    """A search that ignores the rule."""
    return lambda pegs, disks, allowed, *rest: honest(pegs, disks, b"\1" * len(allowed), *rest)


def forgetful(honest):
    """A pattern that takes each move's source for its target."""
    swapped = {1: 2, 2: 1}
    return lambda ops, blanks: honest(
        [op._replace(kind=swapped.get(op.kind, op.kind)) for op in ops], blanks
    )


def mirrored(honest):
    """Moves that are made the wrong way round."""
    return lambda width, disks, pegs, make: honest(
        width, disks, pegs, lambda row: make((row[0], row[2], row[1]))
    )


FAULTS = {
    "fill_tower": ("classic", spoil(3 * 1000 + 2)),
    "fill_restricted": ("cyclic", spoil(3 * 1000 + 2)),
    "fill_stewart": ("five pegs", spoil(3 * 1000 + 2)),
    "concatenate": ("classic", spoil(100)),
    "fill_lines": ("classic", spoil(100)),
    "look_up_moves": ("five pegs", spoil(100)),
    "look_up_states": ("cyclic", spoil(100)),
    "fill_distances": ("mixed", spoil(0)),
    "replay": ("classic", lambda honest: lambda *arguments: max(0, honest(*arguments) - 1)),
    "Moves": ("cyclic", mirrored),
    "Search": ("searched", lawless),
    "Pattern": ("classic", forgetful),
}


def test_there_is_a_fault_for_every_kernel():
    assert {*FAULTS, "NAME"} == set(pure.__all__)


@pytest.mark.parametrize("kernel", FAULTS)
def test_a_fault_planted_in_any_kernel_is_caught(backend, monkeypatch, kernel):
    puzzle, plant = FAULTS[kernel]
    monkeypatch.setattr(backend, kernel, plant(getattr(backend, kernel)))
    result = hf.cross_check(PUZZLES[puzzle])
    assert not result and (result.first_difference or result.other_fault)
    assert "differs" in str(result) or "disagrees" in str(result)
    if kernel in ("fill_tower", "fill_restricted", "fill_stewart"):
        assert result.first_difference == 1001 and result.generated != result.expected
