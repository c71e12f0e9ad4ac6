"""The shop, the album, and what each player wears."""
