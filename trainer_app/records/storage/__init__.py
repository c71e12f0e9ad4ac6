"""The store and its folder, ids and the clock."""
