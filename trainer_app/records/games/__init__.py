"""Games in play, and the record of those that have ended."""
