"""The terminal player's keys on Windows, through a stand-in for its console."""

import sys
from types import SimpleNamespace

import pytest

from hanoi_fast._display.keyboard import keyboard


@pytest.mark.parametrize(
    ("typed", "expected"),
    [(b"\xe0", "à"), (b"\xe0K", "left"), (b"\0M", "right"), (b"\xe0Q", ""), (b"q", "q")],
)
def test_a_key_is_read_without_waiting_for_another(monkeypatch, typed, expected):
    waiting = bytearray(typed)

    def getch():
        assert waiting, "this would block"
        return bytes([waiting.pop(0)])

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(kbhit=waiting.__len__, getch=getch))
        patch.setattr("hanoi_fast._display.keyboard.is_terminal", lambda stream: True)
        patch.setattr(sys, "platform", "win32")
        with keyboard() as keys:
            assert [keys(0), keys(0)] == [[expected], []]
