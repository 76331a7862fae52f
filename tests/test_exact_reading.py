"""The exact half of the reader stands alone."""

import subprocess
import sys

import pytest
from test_structure import TREES, imports_of


def test_reading_never_imports_guessing():
    exact = [parts for parts in TREES if "reading" in parts]
    assert len(exact) > 5
    assert [name for parts in exact for name in imports_of(parts) if "guessing" in name] == []


@pytest.mark.parametrize(
    "call",
    [
        "hf.verify(b'[[1, 0, 2]]', 1, format='json', strict=True)",
        "hf.verify('A C', 1, template='{source} {target}', strict=True)",
        "not hf.verify('Sorry.', 1, format='text', strict=True)",
        "hf.verify(hf.hanoi(3)) and hf.verify([(1, 0, 2)])",
        "hf.cross_check(3)",
    ],
)
def test_exact_work_loads_no_guessing(call):
    loaded = "[name for name in sys.modules if 'guessing' in name]"
    code = f"import sys, hanoi_fast as hf; assert {call}; assert not {loaded}, {loaded}"
    subprocess.run([sys.executable, "-c", code], check=True)
