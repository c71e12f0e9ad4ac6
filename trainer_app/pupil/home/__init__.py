"""Who is playing, and that child's home screen and progress."""
