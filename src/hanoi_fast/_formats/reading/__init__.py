"""The exact half of the reader. It guesses nothing, and never imports `guessing/`.

bytes - decode -> text - scan(format) -> runs of moves, and gaps - strict -> moves
"""
