"""The teacher's password: its forms, and slowing down guesses at it."""
