"""The secret from which a game's dice, or a round's questions, follow."""

from trainer_app.records.school.access import new_secret


def new_seed() -> str:
    """A name of its own, so that tests can fix the dice and leave cookies and keys random."""
    return new_secret()
