"""Judging anybody's moves."""
