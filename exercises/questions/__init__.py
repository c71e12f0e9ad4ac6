"""A calculation, the question around it and its tries; skills and levels."""
