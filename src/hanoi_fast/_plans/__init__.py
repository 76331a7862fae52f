"""Plans, and the walks and tiles that expand them. They know no kind of puzzle."""
