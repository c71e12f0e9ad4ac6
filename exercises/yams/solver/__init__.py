"""Perfect play for the highest mean total, by dynamic programming in NumPy."""
