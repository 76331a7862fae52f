"""Reads a list of moves out of text, by the shape of its lines.

decode   bytes in any encoding become blocks of UTF-8 lines
scan     lines become a tape of numbered entries; a line that repeats is cut up only once
shapes   entries that differ only in their numbers and names get one shape
lists    runs of one shape become lists, and the last list is chosen
columns  its slots become a step, a disk, a source and a target
"""
