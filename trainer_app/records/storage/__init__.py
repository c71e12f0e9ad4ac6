"""The folder, its lock, safe writes, ids and the clock."""
