"""The kernels by themselves, on plain buffers. These also run under the sanitizers."""

from array import array
from itertools import chain, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import all_pairs, play, recursion

from hanoi_fast._kernels import pure

GUARD = b"\xa5"


def guarded(size, offset):
    """A window on a larger buffer, and a check that the rest is as it was."""
    memory = bytearray(GUARD * (offset + size + 70))
    return memoryview(memory)[
        offset : offset + size
    ], lambda: memory[:offset] + memory[offset + size :] == GUARD * (offset + 70)


def table(pairs):
    return bytes(divmod(place, 26) in pairs for place in range(26 * 26))


@pytest.mark.parametrize("pegs", [*permutations(range(3)), (25, 7, 0)])
@pytest.mark.parametrize(("width", "smallest"), [(1, 1), (1, 246), (2, 250)])
def test_fill_tower_is_the_recursion(backend, pegs, width, smallest):
    for n in range(11):
        moves = [(disk + smallest - 1, a, c) for disk, a, c in recursion(n, *pegs)]
        expected = array("BH"[width - 1], chain(*moves)).tobytes()
        out, is_intact = guarded(len(expected), offset=n)
        backend.fill_tower(out, n, *pegs, smallest, width)
        assert out == expected and is_intact()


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
        ("fill_tower", (3, 0, 1, 2, 1, 1)),
        ("fill_tower", (-1, 0, 1, 2, 1, 1)),
        ("fill_tower", (64, 0, 1, 2, 1, 1)),
        ("fill_tower", (2, 0, 1, 26, 1, 1)),
        ("fill_tower", (2, 0, 0, 2, 1, 1)),
        ("concatenate", ([b"0123456789"], True)),
        ("concatenate", ([b"0"], False)),
        ("replay", (2, 1, bytearray(3), table([]))),
        ("replay", (3, 1, bytearray([26]), table([]))),
        ("replay", (3, 1, bytearray(3), b"")),
    ],
)
def test_a_misfit_is_refused_untouched(backend, kernel, arguments):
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
    assert backend.replay(buffer, columns, width, positions, table(allowed)) == len(path) - 1
    assert tuple(positions) == path[-1]


def test_scan_numbers_known_lines_and_follows_the_counter(backend):
    lines = backend.LineTable()
    lines.add(b"\n", b"", 5)
    lines.add(b"step ", b": go\n", 6)
    text, counter, out = (
        b"step 1,099: go\n\nstep 1,100: go\nnew\n",
        bytearray(b"1,099"),
        bytearray(40),
    )
    assert lines.scan(text, 0, counter, out) == (text.index(b"new"), 3, 2)
    assert (array("I", out)[:3].tolist(), counter) == ([6, 5, 6], b"1,101")


PIECES = st.lists(st.sampled_from([b"1", b"9", b"10", b" ", b"\0", b"a long piece"]), max_size=4)


@settings(max_examples=5 * settings().max_examples)
@given(
    lines=st.lists(
        st.tuples(PIECES.map(b"".join), PIECES.map(b"".join), st.booleans()), min_size=1
    ),
    order=st.lists(st.integers(0, 99)),
    first_step=st.integers(0, 12),
    room=st.integers(0, 100),
)
def test_scan_twins_agree(backend, lines, order, first_step, room):
    text, step = b"", first_step
    for head, tail, counted in (lines[index % len(lines)] for index in order):
        text, step = text + head + (b"%d" % step) * counted + tail + b"\n", step + counted
    results = []
    for kernels in backend, pure:
        known, counter = kernels.LineTable(), bytearray(b"%d" % first_step)
        for number, (head, tail, counted) in enumerate(lines):
            known.add(*((head, tail + b"\n") if counted else (head + tail + b"\n", b"")), number)
        out, is_intact = guarded(room, 1)
        results.append((known.scan(text + b"cut", 0, counter, out), counter, bytes(out)))
        assert is_intact()
    assert results[0] == results[1]


def test_scan_table_grows(backend):
    known, lines = backend.LineTable(), [b"line %d\n" % number for number in range(5000)]
    for number, line in enumerate(lines):
        known.add(line, b"", number)
    out = bytearray(4 * 5000)
    known.scan(b"".join(lines), 0, bytearray(), out)
    assert array("I", out).tolist() == list(range(5000))
