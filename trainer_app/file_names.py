"""Names for the files that people save."""

import unicodedata


def safe_file_name(name: str) -> str:
    """`name` may hold a user's text, of which only letters, their marks and digits are kept."""
    stem, _, suffix = name.rpartition(".")
    kept = (one if unicodedata.category(one)[0] in "LMN" or one == "_" else " " for one in stem)
    return "-".join(["yams", *"".join(kept).split()])[:80] + f".{suffix}"
