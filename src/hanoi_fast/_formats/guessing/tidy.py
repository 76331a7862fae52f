"""Takes out of a text, and out of its format, what makes no difference to a reader."""

from typing import Any

from ..format import Format
from ..reading.pattern import pattern_of


def lenient_pattern(form: Format) -> Any:
    """Markdown's emphasis is as good as a blank."""
    return pattern_of(form, "*`")
