"""What version 0.1.0 gave, and what users stored with it."""

import json
import pickle

import pytest
import released
from oracles import DATA

import hanoi_fast as hf


@pytest.mark.parametrize("kind", released.KINDS)
def test_every_puzzle_gives_the_same_bytes(backend, kind):
    assert released.digest(kind) == json.loads((DATA / "digests.json").read_bytes())[kind]


def test_stored_verdicts_still_speak_and_replay(capsys):
    verdicts, printed = pickle.loads((DATA / "verdicts.pickle").read_bytes())
    assert list(map(str, verdicts)) == printed
    hf.show(verdicts[0])
    assert "Move 3 of 3: disk 1 from z to y" in capsys.readouterr().out
