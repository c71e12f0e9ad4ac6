"""Translation, dates and numbers, and text for a voice."""
