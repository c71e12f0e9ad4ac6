"""The `yams` command (docs/command-line.md)."""
