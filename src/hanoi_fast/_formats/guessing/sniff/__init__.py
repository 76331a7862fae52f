"""Proposes a format, from the end of a text. It never looks at whether the moves solve anything.

entries  lines are cut into entries, and those into fixed text and slots
names    words that take turns in a slot are the pegs' names
columns  entries that are alike are laid over each other
roles    their columns become fields
tables   or else a title row says what the columns are
sample   finds the last thing that reads as a list
choice   makes a format of it
"""

from .choice import BOARDS, sniff

__all__ = ["BOARDS", "sniff"]
