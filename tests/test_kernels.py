"""The kernels by themselves, on plain buffers. These also run under the sanitizers."""

import random
from array import array
from itertools import chain, permutations, product

import pytest
from conftest import BACKENDS
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import RULES, all_pairs, play, recursion

from hanoi_fast import reference
from hanoi_fast._formats.format import Format
from hanoi_fast._formats.reading.pattern import ops_of
from hanoi_fast._kernels import pure
from hanoi_fast._kernels.buffers import EDGE, STEP, line_part

GUARD = b"\xa5"


def guarded(size, offset):
    """A window on a larger buffer, and a check that the rest is as it was."""
    memory = bytearray(GUARD * (offset + size + 70))
    return memoryview(memory)[
        offset : offset + size
    ], lambda: memory[:offset] + memory[offset + size :] == GUARD * (offset + 70)


def table(pairs, pegs):
    return bytes(divmod(place, pegs) in pairs for place in range(pegs * pegs))


def rows_of(moves, width, offset=0):
    return array("BH"[width - 1], chain(*((d + offset, s, t) for d, s, t in moves))).tobytes()


def assert_fills(kernel, expected, *arguments):
    """It fills a buffer of the right size at an odd address, and refuses any other."""
    out, is_intact = guarded(len(expected), offset=3)
    kernel(out, *arguments)
    assert out == expected and is_intact()
    for size in {max(0, len(expected) - 6), len(expected) // 2, len(expected) + 6} - {
        len(expected)
    }:
        out, is_intact = guarded(size, offset=1)
        with pytest.raises(ValueError):
            kernel(out, *arguments)
        assert is_intact()


every_width = pytest.mark.parametrize(("width", "offset"), [(1, 0), (1, 135), (2, 250)])


@pytest.mark.parametrize("pegs", [*permutations(range(3)), (25, 7, 0)])
@every_width
def test_fill_tower_is_the_recursion(backend, pegs, width, offset):
    for n in range(11):
        expected = rows_of(recursion(n, *pegs), width, offset)
        assert_fills(backend.fill_tower, expected, n, *pegs, offset, width)


@every_width
def test_fill_restricted_is_the_recursion(backend, width, offset):
    for rule, n in product(RULES, range(6)):
        moves = [
            (d, (7, 2, 25)[s], (7, 2, 25)[t]) for d, s, t in reference.restricted(n, rule, 0, 2, 1)
        ]
        arguments = n, bytes([7, 2, 25]), table(rule, 3), offset, width
        assert_fills(backend.fill_restricted, rows_of(moves, width, offset), *arguments)


@pytest.mark.parametrize("pegs", [4, 5, 9, 26])
@every_width
def test_fill_stewart_is_the_recursion(backend, pegs, width, offset):
    names = random.Random(pegs).sample(range(26), pegs)
    for n in *range(1, 30), 45 if pegs == 4 else 120:
        expected = rows_of(reference.frame_stewart(n, names), width, offset)
        order = bytes([names[0], names[-1], *names[1:-1]])
        assert_fills(backend.fill_stewart, expected, n, order, offset, width)


@given(
    moves=st.lists(st.tuples(*[st.integers(0, 2)] * 3), max_size=40),
    words=st.lists(st.binary(max_size=40), min_size=3, max_size=3),
    first=st.integers(100_000, 100_999),
    width=st.integers(1, 2),
)
def test_fill_lines_spells_and_counts(backend, moves, words, first, width):
    counter = line_part(STEP, [f"<{first:,}>".encode()])._replace(place=7, top=ord("9"))
    parts = [line_part(2, words), counter, line_part(0, words[::-1])]
    out, is_intact = guarded(len(moves) * sum(part.stride for part in parts), 1)
    size = backend.fill_lines(out, rows_of(moves, width), width, parts)
    assert is_intact() and out[:size] == b"".join(
        words[t] + f"<{step:,}>".encode() + words[2 - d]
        for step, (d, _, t) in enumerate(moves, first)
    )


@pytest.mark.parametrize("bypass_cache", [False, True])
@given(sizes=st.lists(st.integers(0, 300), max_size=12))
def test_concatenate_stays_inside_at_every_alignment(backend, bypass_cache, sizes):
    tiles = [bytes((7 * i + at) % 251 for at in range(size)) for i, size in enumerate(sizes)]
    for offset in range(65):
        out, is_intact = guarded(sum(sizes), offset)
        backend.concatenate(out, tiles, bypass_cache)
        assert out == b"".join(tiles) and is_intact()


@pytest.mark.parametrize(
    ("kernel", "arguments"),
    [
        ("fill_tower", (-1, 0, 1, 2, 0, 1)),
        ("fill_tower", (64, 0, 1, 2, 0, 1)),
        ("fill_restricted", (64, b"\0\1\2", bytes(9), 0, 1)),
        ("fill_restricted", (2, b"\0\1", bytes(9), 0, 1)),
        ("fill_stewart", (10_000, b"\0\1\2\3", 0, 1)),
        ("fill_stewart", (3, bytes(40), 0, 1)),
        ("concatenate", ([b"0123456789"], True)),
        ("fill_lines", (bytes(3), 1, [line_part(0, [b"x"])])),
        ("look_up_moves", (b"\xff" * EDGE.size, bytes(24), 1)),
        ("look_up_states", (b"", bytes(8), 9)),
        ("fill_distances", (bytes(5), bytes(3), bytes(9))),
        ("replay", (2, 1, bytearray(3), 3, bytes(9))),
        ("replay", (3, 1, bytearray([3]), 3, bytes(9))),
        ("replay", (3, 1, bytearray(3), 3, b"")),
    ],
)
@pytest.mark.parametrize("backend", BACKENDS[:-1], indirect=True)
def test_compiled_code_refuses_what_would_overrun_its_memory(backend, kernel, arguments):
    out = bytearray(9)
    with pytest.raises(ValueError):
        getattr(backend, kernel)(out, *arguments)
    assert not any(out)


@settings(max_examples=5 * settings().max_examples)
@given(data=st.data(), pegs=st.integers(3, 5), columns=st.integers(2, 3), width=st.integers(1, 2))
def test_replay_agrees_with_the_rules(backend, data, pegs, columns, width):
    start = data.draw(st.lists(st.integers(0, pegs - 1), max_size=5))
    allowed = data.draw(
        st.just(all_pairs(pegs)) | st.lists(st.sampled_from(all_pairs(pegs)), min_size=1)
    )
    moves = []
    for source, target in data.draw(st.lists(st.sampled_from(allowed), max_size=30)):
        here = play(start, moves, allowed)[-1]
        if len(play(here, [(source, target)], allowed)) > 1:
            moves.append((here.index(source) + 1, source, target)[-columns:])
    anything = st.integers(0, 6) | st.integers(0, 256**width - 1)
    moves += data.draw(st.lists(st.tuples(*[anything] * columns), max_size=3))
    rows = array("BH"[width - 1], chain(*moves)).tobytes()
    buffer, _ = guarded(len(rows), data.draw(st.integers(0, 1)))
    buffer[:] = rows
    positions, path = bytearray(start), play(start, moves, allowed)
    assert (
        backend.replay(buffer, columns, width, positions, pegs, table(allowed, pegs))
        == len(path) - 1
    )
    assert tuple(positions) == path[-1]


def test_tiles_of_moves_are_chained_either_way_and_outlive_their_maker(backend):
    moves, maker = recursion(3), backend.Moves(1, range(1, 4), 3, tuple)
    parts = [], moves[:1], [], [], moves[1:], []
    tiles = [maker.of(bytes(chain(*part))) for part in parts]
    forwards, backwards = maker.chain(tiles, False), maker.chain(tiles[::-1], True)
    del maker, tiles
    assert (list(forwards), list(backwards)) == (moves, moves[::-1])
    assert list(forwards) == list(backwards) == []


FIELDS = ["{step}", "{step:,}", "{disk}", "{disk:#x}", "{3-disk}", "{disk:*^5}", "{source}", "{}"]
TEXTS = [" ", " to ", "->", ".", ",", "[", "]", "d", "\n", "é", "-", "Move "]
SCRAPS = [*"0129ABab xX\t\n\n,;.-/*#>[]é", ".0", "to", "left", "1,000", "9" * 25, "0x1F", "d2"]
LABELS = [
    ("A", "B", "C"),
    ("1", "2", "10"),
    ("left", "le", "é"),
    ("x", "X", "-1"),
    ("to", "ab", "b"),
]


@settings(max_examples=10 * settings().max_examples)
@given(
    pieces=st.lists(st.sampled_from(FIELDS + TEXTS), max_size=6),
    labels=st.sampled_from(LABELS),
    chance=st.randoms(use_true_random=True),
)
def test_the_patterns_twins_agree(backend, pieces, labels, chance):
    """Lines of the template, with scraps thrown in. This is also the fuzzer for the sanitizers."""
    for field in "{source}", "{target}":
        pieces.insert(chance.randint(0, len(pieces)), field)
    pieces[:0] = chance.choice([[], [], ["{step}", ". Move "], ["Moving "]])
    text, moves = [], [(chance.randrange(20), *chance.choices(labels, k=2)) for _ in range(4)]
    for step in range(992, 1005):
        disk, source, target = chance.choice(moves)  # The compiled one remembers lines that repeat.
        values = {"step": step, "disk": disk, "source": source, "target": target}
        filler = "".join(chance.choices(SCRAPS, k=chance.randrange(3)))
        text += "".join(pieces).format(filler, *[filler] * 6, **values, **{"3-disk": 2})
        text += chance.choice([*"\n" * 9, ", ", "\n\n", ""])
    for _ in range(chance.randrange(8)):
        at = chance.randrange(len(text))
        text[at : at + chance.randrange(2)] = [chance.choice(SCRAPS)]
    data, ops = "".join(text).encode(), ops_of(Format("".join(pieces), labels))
    ours, theirs = (kernels.Pattern(ops, b" \t*") for kernels in (backend, pure))
    start, limit = 0, chance.choice([len(data), len(data) // 2])
    while found := theirs.find(data, start, limit, 1, most := chance.choice([1, 3, 99])):
        assert ours.find(data, start, limit, 1, most) == found, (pieces, data[start:])
        start = found[1]
    assert ours.find(data, start, limit, 1, 1) is None, (pieces, data[start:])
