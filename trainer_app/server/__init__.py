"""The one process that serves a data folder."""
