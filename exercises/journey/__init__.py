"""The journey and the day's game: short games with a goal, made from rule sets and robots."""
