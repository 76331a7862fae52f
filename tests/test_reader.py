"""Lists as people and programs write them."""

import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import DATA, play, recursion
from styles import STYLES

import hanoi_fast as hf
from hanoi_fast._checking.reader import decode, scan

pytestmark = pytest.mark.usefixtures("backend")
EXPECTED = json.loads((DATA / "move-lists/expected.json").read_text(encoding="utf-8"))
a_few = settings(max_examples=settings().max_examples // 3)  # for each of fifty styles


def sentences(moves):
    return [f"Move disk {d} from {'ABC'[s]} to {'ABC'[t]}" for d, s, t in moves]


RIGHT = sentences(recursion(3))
ARROWS = [f"{line[-6]} -> {line[-1]}" for line in RIGHT]
TRIPLES = json.dumps(recursion(3))


def text(*parts):
    return "\n".join(part if isinstance(part, str) else "\n".join(part) for part in parts)


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_lists(name):
    expected = EXPECTED[name]
    verdict = hf.verify(DATA / "move-lists" / name, **expected["arguments"])
    assert verdict.status in expected["status"]
    assert verdict.legal_moves == expected.get("legal_moves", verdict.legal_moves)
    assert verdict.reason == expected.get("reason", verdict.reason)
    if "disks" in expected:
        assert verdict.puzzle.disks == expected["disks"]


@pytest.mark.parametrize("name", STYLES)
def test_invented_styles(name):
    for disks, given_disks in (2, 2), (3, None), (4, 4), (7, None):
        verdict = hf.verify(STYLES[name].write(recursion(disks)), given_disks)
        assert (verdict.status, verdict.legal_moves) == ("optimal", 2**disks - 1), str(verdict)


def mutated(moves, random):
    moves, at = list(moves), random.randrange(len(moves))
    how = random.choice(["drop", "double", "swap", "alter"])
    if how == "alter":
        field, move = random.randrange(3), list(moves[at])
        move[field] = random.randint(1, 5) if field == 0 else random.randrange(3)
        moves[at] = tuple(move)
    elif how == "swap":
        moves[at - 1], moves[at] = moves[at], moves[at - 1]
    else:
        moves[at : at + 1] = [moves[at]] * (2 if how == "double" else 0)
    return moves


def solves_some_tower(moves):
    for disks in range(1, 6):
        path = play([moves[0][-2]] * disks, moves)
        if len(path) > len(moves) and len(set(path[-1])) == 1 and path[-1] != path[0]:
            return True
    return False


@pytest.mark.parametrize("name", STYLES)
@a_few
@given(seed=st.integers(0, 2**32), disks=st.integers(3, 4), tell=st.booleans())
def test_a_changed_move_never_passes_unless_it_truly_solves(name, seed, disks, tell):
    style, moves = STYLES[name], mutated(recursion(disks), random.Random(seed))
    if hf.verify(style.write(moves), disks if tell else None).solved:
        assert solves_some_tower(moves if "{d}" in style.line else [move[1:] for move in moves])


@pytest.mark.parametrize("name", STYLES)
@a_few
@given(
    disks=st.integers(3, 5),
    place=st.integers(0, 30),
    junk=st.sampled_from(["???", "xq zzv", "Segmentation fault", "7", "oops:", "\ufffd"]),
    kept=st.sampled_from([0, 0.3, 0.6]),
    tell=st.booleans(),
)
def test_a_garbled_move_never_passes(name, disks, place, junk, kept, tell):
    style, moves = STYLES[name], recursion(disks)
    lines, place = style.lines(moves), place % len(moves)
    before_the_pegs = style.line[: max(style.line.find("{s}"), style.line.find("{t}"))]
    (opening,) = style._replace(line=before_the_pegs).lines([moves[place]])
    lines[place] = lines[place][: int(kept * len(opening))] + junk
    assert not hf.verify(style.join(lines), disks if tell else None).solved


@pytest.mark.parametrize("format", ["text", "textbook", "judge", "csv", "json", "jsonl"])
@pytest.mark.parametrize(
    "puzzle",
    [
        {"disks": 0},
        {"disks": 1},
        {"disks": 2},
        {"disks": 9},
        {"disks": 4, "start": 2, "goal": 1},
        {"disks": 4, "rule": "cyclic"},
        {"disks": 4, "rule": "linear"},
        {"disks": 45, "pegs": 4},
        {"disks": 3, "pegs": 26},
        {"disks": 300, "pegs": 26},
        {"start": [[4, 1], [3], [2]], "goal": [[2], [4, 3], [1]]},
    ],
    ids=str,
)
def test_reads_whatever_write_writes(format, puzzle):
    solution, file = hf.solve(**puzzle), io.BytesIO()
    hf.write(solution, file, format=format)
    verdict = hf.verify(file.getvalue(), **puzzle)
    assert verdict.solved, str(verdict)
    assert verdict.legal_moves == solution.length


@pytest.mark.parametrize("format", ["text", "csv", "json"])
@pytest.mark.parametrize(
    "labels",
    [("</script>", "[red]", "a b"), ("=A", "+B", "C"), "左中右", "CBA", (3, 2, 1), ("x", "X", "y")],
)
def test_given_labels_are_the_pegs_in_order(format, labels):
    for goal, status in (2, "optimal"), (1, "unfinished"):
        file = io.BytesIO()
        hf.write(hf.solve(4, goal=goal), file, format=format, labels=labels)
        assert hf.verify(file.getvalue(), 4, labels=labels).status == status


@pytest.mark.parametrize(
    "written",
    [
        text("Solving for 3 disks, from A to C...", RIGHT, "Total moves: 7", "Time: 0.002 s"),
        text("Move 3 disks from A to C:", RIGHT, "Press any key to continue . . ."),
        text(RIGHT[:3], "# the largest disk", RIGHT[3:]),
        text("First, clear it:", RIGHT[:3], "Then the big one:", RIGHT[3], "To finish:", RIGHT[4:]),
        text(sentences(recursion(2)), "", RIGHT),
        text(RIGHT[:5], "Wait, that went wrong. Again:", RIGHT),
        text("Disks? " + RIGHT[0], RIGHT[1:], "Disks? " + RIGHT[0], RIGHT[1:]),
        text(RIGHT[:6], RIGHT[6] + "."),
        text(RIGHT[:3], RIGHT[3] + " (the largest)", RIGHT[4] + " - halfway there", RIGHT[5:]),
        text([line.replace("disk 1", "top disk 1") for line in RIGHT]),
        text([f"{line}\nA: 3 2\nB:\nC: 1" for line in RIGHT]),
        text([f"Step {i}:\n{line}\n" for i, line in enumerate(RIGHT, 1)]),
        text([f"{line} via {min({*'ABC'} - {line[-1], line[-6]})}" for line in RIGHT]),
        text(TRIPLES, "For example, [1, 0, 2] moves disk 1.", "End: [[], [], [3, 2, 1]]"),
        text("<think>", RIGHT[:4], "</think><answer>", RIGHT, "</answer>"),
        json.dumps([dict(zip("dst", move, strict=True)) for move in recursion(3)], indent=2),
        json.dumps({"disks": 3, "moves": recursion(3)}, indent=1),
        TRIPLES.replace("0, 1]", "0,\n 1]"),
        "".join(RIGHT),
        "<ol><li>" + "</li><li>".join(RIGHT) + "</li></ol>",
        json.dumps({"output": text(RIGHT)}),
        text([line[-6] + line[-1] for line in RIGHT]),
        text([f"{line}: [3] [2, 1] []" for line in RIGHT]),
        text(
            [
                f"hanoi({d}, {s}, {3 - s - t}, {t})\n{sentences([(d, s, t)])[0]}"
                for d, s, t in recursion(3)
            ]
        ),
        text([line if "1" in line else line.replace("Move", "Moving") for line in RIGHT]),
        text(RIGHT, "Moved 3 disks from A to C in 7 steps"),
    ],
)
def test_what_surrounds_a_right_list_is_passed_over(written):
    verdict = hf.verify(written, 3)
    assert verdict.status == "optimal", str(verdict)


@pytest.mark.parametrize(
    ("written", "status", "reason", "line"),
    [
        (text(RIGHT[:3], "Move disk 3 from A to", RIGHT[4:]), "unreadable", "damaged-move", 4),
        (text(RIGHT[:3], "Move disk 3 from A to", RIGHT[3:]), "unreadable", "damaged-move", 4),
        (text(RIGHT[:3], "@#$%!", RIGHT[4:]), "unreadable", "damaged-move", 4),
        (text(RIGHT[:6], "Do not " + RIGHT[6]), "unreadable", "damaged-move", 7),
        (text("Move disk from A to C", RIGHT), "unreadable", "damaged-move", 1),
        (text(RIGHT, "Move disk ? from C to A"), "unreadable", "damaged-move", 8),
        (text(RIGHT, "Move disk 1 fr"), "unfinished", "truncated", 8),
        (text(RIGHT[:3], "...", RIGHT[3:]), "unfinished", "elided", 4),
        (text(RIGHT[:3], "# ... and so on", RIGHT[3:]), "unfinished", "elided", 4),
        (text(RIGHT[:3], "[...]", RIGHT[3:]), "unfinished", "elided", 4),
        (text(RIGHT, "…"), "unfinished", "elided", 8),
        (TRIPLES[:-1], "unfinished", "truncated", 1),
        (TRIPLES[:-2], "unfinished", "truncated", 1),
        (TRIPLES.replace("[3, 0, 2]", "[3, 0, 2], [1, 1]"), "unreadable", "damaged-move", 1),
        (TRIPLES.replace("[3, 0, 2]", "[3, 0, 2], []"), "unreadable", "damaged-move", 1),
        (TRIPLES.replace("[3, 0, 2]", "[3, 0, 2.5]"), "unreadable", "damaged-move", 1),
        (TRIPLES[:-1] + ", [1, x, 0]]", "unreadable", "damaged-move", 1),
        (TRIPLES.replace("[3, 0, 2]", "[3, 0, -2]"), "illegal", "no-such-peg", 1),
        (TRIPLES.replace("[3,", "[" + "9" * 50 + ","), "illegal", "no-such-disk", 1),
        (text(RIGHT[:3], "", "", "Move disk 3 from A to D"), "illegal", "no-such-peg", 6),
        (text(RIGHT, "", "Final answer:", RIGHT[:3]), "unfinished", None, None),
        (text(RIGHT, "<answer>", RIGHT[4:], "</answer>"), "illegal", "empty-peg", 9),
        (text(sentences((1, s, t) for _, s, t in recursion(3))), "illegal", "not-on-top", 2),
        (text(sentences((d, t, s) for d, s, t in recursion(3))), "illegal", "empty-peg", 1),
        (
            text("(move d1 d2 peg3)", "(move d2 d3 peg2)", "(move d1 peg3 peg2)"),
            "illegal",
            "not-on-top",
            3,
        ),
        (text(RIGHT, "Disk 2: C -> A"), "unreadable", "damaged-move", 8),
        (text(RIGHT, "Move disk 2 to A"), "unreadable", "damaged-move", 8),
        (text(RIGHT, "Finally, take the largest from C to A."), "unreadable", "damaged-move", 8),
        (text(ARROWS, "C -> None"), "unreadable", "damaged-move", 8),
        (text(ARROWS, "C ->", "", "Process returned 0"), "unreadable", "damaged-move", 8),
        (text("C -> ?", ARROWS), "unreadable", "damaged-move", 1),
        (text(RIGHT[:6], RIGHT[6] + ", then back to A"), "unreadable", "damaged-move", 7),
        (text(RIGHT[:6], f"~~{RIGHT[6]}~~"), "unreadable", "damaged-move", 7),
        (text("3", "1 2", "1 ?", "1 3", "2 3"), "unreadable", "damaged-move", 3),
        (TRIPLES[:-1] + ", null]", "unreadable", "damaged-move", 1),
        (text(RIGHT[3], "", RIGHT), "illegal", "not-on-top", 1),
        (text(RIGHT, "No, it is:", "1. A to C", "2. A to C"), "illegal", "larger-on-smaller", 10),
        (text("<think>", RIGHT, "</think><answer>1 3</answer>"), "unfinished", None, None),
        (text(TRIPLES, "Final answer: moves = [[1, 0, 2], [2"), "unfinished", "truncated", 2),
        (STYLES["roles"].write(recursion(3, 0, 2, 1)), "unfinished", None, None),
        (text(ARROWS[:6], "A->-1", ARROWS[6]), "unreadable", "damaged-move", 7),
        (text("1. A->B", "Also 9. B->A", "2. A->C", "3. B->C"), "unreadable", "damaged-move", 2),
        (text("1 2", "1 3", "2 3", "3 ?"), "unfinished", "truncated", 4),
        (
            text("disk,from,to", "NaN,0,1", "2,0,2", "1,1,2", "3,0,1"),
            "unreadable",
            "damaged-move",
            2,
        ),
        (
            text("disk,from,to", "1,0,1", "#REF!,0,2", "1,1,2", "3,0,1"),
            "unreadable",
            "damaged-move",
            3,
        ),
        (text("disk,from,to", "1,0", "2,0", "1,1", "3,0"), "unreadable", "damaged-move", 2),
        ("I cannot list 7 moves for 3 disks.", "unreadable", "no-moves", None),
        ("", "unreadable", "no-moves", None),
    ],
)
def test_flaws_are_named_with_their_line(written, status, reason, line):
    verdict = hf.verify(written, 3)
    assert (verdict.status, verdict.reason, verdict.line) == (status, reason, line), str(verdict)


def test_an_ambiguous_text_names_the_flag_that_settles_it():
    assert "give -n" in str(hf.verify("I will move the tower from A to C"))
    assert "give -n" in str(hf.verify(text(RIGHT[:3], "Then:", RIGHT[4:])))
    words = STYLES["german"].write(hf.solve(3, rule="cyclic"))
    assert "--labels" in str(hf.verify(words, 3, rule="cyclic"))
    assert hf.verify(words, 3, rule="cyclic", labels=STYLES["german"].pegs).status == "optimal"


def test_with_labels_no_numbering_is_guessed():
    from_zero = json.dumps([(d - 1, s, t) for d, s, t in recursion(3)])
    from_one = json.dumps([(d, s + 1, t + 1) for d, s, t in recursion(3)])
    assert hf.verify(from_zero, 3) and hf.verify(from_one, 3)
    assert hf.verify(from_zero, 3, labels=(0, 1, 2)).reason == "no-such-disk"
    assert hf.verify(from_one, 3, labels=(0, 1, 2)).reason == "no-such-peg"


def test_assumptions_are_noted():
    notes = " ".join(hf.verify(text(RIGHT[:3], "Again:", RIGHT)).notes)
    assert "2 lists" in notes
    assert "inferred from the moves: 3 disks from A to C" in notes


@pytest.mark.parametrize(
    "name", ["sentence", "grouped-steps", "padded-steps", "pretty-json", "tuples"]
)
def test_a_long_list_across_many_blocks(name, monkeypatch):
    monkeypatch.setattr(decode, "BLOCK_BYTES", 5000)
    monkeypatch.setattr(scan, "_STRETCH", 300)
    monkeypatch.setattr(scan, "MAX_ENTRIES", 600)
    style, moves = STYLES[name], recursion(11)
    assert hf.verify(style.write(moves)).status == "optimal"
    written = style.write([*moves[:1500], *moves[1501:]])
    verdict = hf.verify(io.BytesIO(written), 11)
    assert verdict.legal_moves == len(play([0] * 11, [*moves[:1500], *moves[1501:]])) - 1
    before = style._replace(tail="").write(moves[: verdict.legal_moves]) + style.between.encode()
    assert verdict.line == 1 + before.count(b"\n")


@pytest.mark.parametrize(
    "junk",
    [
        random.Random(1).randbytes(300_000),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"[" * 2_000_000,
        b"[" * 200_000,
        b"[]" * 100_000,
        b"9" * 2_000_000,
        b"9" * 200_000,
        b"1 " * 100_000,
        b"-" * 200_000,
        b"__import__('os').abort()",
    ],
    ids=lambda junk: f"{junk[:4]}x{len(junk)}",
)
def test_junk_is_unreadable(junk):
    assert hf.verify(junk, 3).status == "unreadable"


FRAGMENTS = [
    *"[](){},;:.#-> \n\n\r0123ABCd",
    "...",
    "```",
    "Move disk ",
    " from ",
    " to ",
    "[1,0,2]",
]


@given(st.lists(st.sampled_from([*FRAGMENTS, *RIGHT, "\n"])).map("".join) | st.binary() | st.text())
def test_any_input_gets_a_verdict(junk):
    for disks in None, 3:
        assert str(hf.verify(junk, disks))


@given(st.sampled_from(sorted(STYLES)), st.lists(st.tuples(st.integers(0), st.binary(max_size=3))))
def test_any_damage_gets_a_verdict(name, edits):
    written = bytearray(STYLES[name].write(recursion(3)))
    for place, new in edits:
        place %= len(written) or 1
        written[place : place + 1] = new
    assert str(hf.verify(written))
