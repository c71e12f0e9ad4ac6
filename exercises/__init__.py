"""The game and the teaching, with no screen, disk, clock or global randomness."""
