"""Showing and explaining: in the terminal, on a page, in pictures and in words."""
