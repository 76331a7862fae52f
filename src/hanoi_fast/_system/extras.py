"""Optional libraries."""

from importlib import import_module
from typing import Any


def require(module: str, extra: str, purpose: str) -> Any:
    """Import a module that an extra provides, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            f'{purpose} needs the "{extra}" extra: pip install "hanoi-fast[{extra}]" '
            f'(in a clone: pip install ".[{extra}]")'
        ) from error
