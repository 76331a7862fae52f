"""The game itself: moves, states, rules and puzzles, and the limits on them."""
