"""Solutions, and the arrays and tables that they expand into."""
