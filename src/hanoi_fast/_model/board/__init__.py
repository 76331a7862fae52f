"""How a board looks, given nothing but its stacks and labels."""
