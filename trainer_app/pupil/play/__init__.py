"""Starting a game, a round or a check, and its screens."""
