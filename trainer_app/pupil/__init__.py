"""The child's screens: the board component, and the route that it talks to."""
