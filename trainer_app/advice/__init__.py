"""The solver's tables: made, cached and loaded."""
