"""Finds a font that can draw a text. Pillow's own has little beyond English."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from .._model.board.text import has_right_to_left

_SYSTEM_FONTS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "FreeSans.ttf"),
    *("Arial Unicode.ttf", "PingFang.ttc", "Hiragino Sans GB.ttc"),
    *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf"),
)


def font_for(text: str, size: float) -> Any:
    """Raises rather than draw somebody's label backwards, or as empty boxes."""
    from PIL import features

    if has_right_to_left(text) and not features.check_feature("raqm"):
        raise ValueError(
            f"this Pillow lacks raqm, so it would draw the right-to-left text {text!r} backwards; "
            "write .svg or .html, which the viewer lays out"
        )
    return _font_with(frozenset(c for c in text if not c.isascii()), round(size))


@lru_cache(maxsize=64)
def _font_with(characters: frozenset[str], size: int) -> Any:
    for font in _fonts(characters, size):
        missing = bytes(font.getmask("\U0010ffff"))
        if all(bytes(font.getmask(character)) != missing for character in characters):
            return font
    raise ValueError(
        f"no font here can draw {''.join(sorted(characters))!r}; "
        "install one, or write .svg or .html, which use the viewer's fonts"
    )


def _fonts(characters: frozenset[str], size: int) -> Iterator[Any]:
    import subprocess

    from PIL import ImageFont

    yield ImageFont.load_default(size)
    for name in _SYSTEM_FONTS:
        with suppress(OSError):
            yield ImageFont.truetype(name, size)
    with suppress(OSError):  # Where fontconfig is installed, it knows of all the others.
        wanted = ":charset=" + " ".join(f"{ord(character):x}" for character in characters)
        found = subprocess.run(["fc-match", "--format=%{file}", wanted], capture_output=True)
        yield ImageFont.truetype(found.stdout, size)
