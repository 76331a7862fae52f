"""The guessing half of the reader. It tidies a text, proposes a format, and decides which gaps
between moves may be passed over. It is a convenience of a fixed size: a new rule replaces or merges
old ones, and a rare style is left to --template and --labels.
"""

from .numbering import order_pegs
from .read import read_with_guesses
from .tidy import tidied

__all__ = ["order_pegs", "read_with_guesses", "tidied"]
