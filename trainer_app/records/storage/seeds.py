"""The secret from which a game's dice, or a round's questions, follow."""

import secrets


def new_seed() -> str:
    return secrets.token_hex(16)
