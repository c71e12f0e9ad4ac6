"""All that touches a screen, a disk or a clock."""
