import pytest

import hanoi_fast as hf


@pytest.mark.parametrize("disks", [0, 1, 15, 25, 64, 257])
def test_only_compiled_code_that_agrees_is_true(backend, disks):
    result = hf.cross_check(disks)
    assert result.first_difference is None
    assert bool(result) == (backend.NAME == "cython") == ("NOT checked" not in str(result))
    assert result.sampled == (disks > 24) == ("sampled" in str(result))
    assert result.sampled or result.moves_compared == 2**disks - 1


@pytest.mark.parametrize("disks", [12, 64])
def test_a_planted_wrong_move_is_caught(backend, monkeypatch, disks):
    honest = backend.concatenate

    def sabotaged(out, tiles, bypass_cache):
        honest(out, tiles, bypass_cache)
        out[3 * 1000 + 2] = 7

    monkeypatch.setattr(backend, "concatenate", sabotaged)
    result = hf.cross_check(disks)
    assert not result
    assert (result.first_difference, result.generated.target) == (1001, 7)
    assert "Move 1,001 differs" in str(result)
