"""Plans, the planners that make them, and the walks over them."""
