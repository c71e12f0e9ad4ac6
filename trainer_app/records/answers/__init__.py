"""Each pupil's answers file, and what is learnt from it."""
