"""Reads a list of moves out of text. Guessing and reading are kept apart:

    bytes - decode -> text - sniff -> format - parse -> moves

Only `sniff/` and `numbering.py` guess, and all they guess is a format, which the verdict shows.
"""
