"""Helping as a teacher would: naming a mistake, showing the way, choosing what to practise."""
