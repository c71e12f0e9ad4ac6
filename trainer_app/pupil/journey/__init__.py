"""The map, its stages and today's game."""
