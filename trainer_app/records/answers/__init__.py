"""Each pupil's answers, their log, and what follows from them."""
