"""Who is playing, and that child's first screen, options and progress."""
