"""A request from the board in, the child's next screen out. It knows no web framework."""
