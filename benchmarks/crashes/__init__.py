"""Kills at random moments, and a disk that is really full, in each job that changes records."""
