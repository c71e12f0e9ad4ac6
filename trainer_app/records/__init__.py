"""The data folder (docs/data.md)."""
