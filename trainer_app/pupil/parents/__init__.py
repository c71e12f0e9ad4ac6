"""The parents' page: who the family's children are, and the news of each."""
