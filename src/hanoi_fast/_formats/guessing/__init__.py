"""The guessing half of the reader, whose entry is `read.py`. It tidies a text, proposes a format,
and decides which gaps between moves may be passed over. It is a convenience of a fixed size: a new
rule replaces or merges old ones, and a rare style is left to --template and --labels.
"""
