"""The adult's pages and downloads."""
