"""One solver for each kind of puzzle, and the choice among them."""
