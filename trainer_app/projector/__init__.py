"""The whole class at the projector. It stores nothing: the address and the tab hold the game."""
