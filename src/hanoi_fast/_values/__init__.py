"""Values: moves, states, puzzles, verdicts, and the limits on them."""
