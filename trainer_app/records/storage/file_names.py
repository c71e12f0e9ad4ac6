"""Names for the files that people save."""

import re


def safe_file_name(name: str) -> str:
    """`name` may hold a user's text, of which only letters and digits are kept."""
    stem, _, suffix = name.rpartition(".")
    return "-".join(re.findall(r"\w+", f"yams {stem}"))[:80] + f".{suffix}"
