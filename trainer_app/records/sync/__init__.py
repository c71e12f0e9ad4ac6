"""The sync between a school and a family's device: both ends of it (docs/sync.md)."""
