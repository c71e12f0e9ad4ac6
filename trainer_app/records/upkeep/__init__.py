"""Backup, check, erasing, hand-in and the simulated class."""
