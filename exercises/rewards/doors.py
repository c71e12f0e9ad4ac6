"""The buttons that a child's home screen gains as they play."""

from enum import Flag


class Door(Flag):
    """A child's link holds the sum of these values, so none of them may change."""

    JOURNEY = 1
    SHOP = 2
    ALBUM = 4
    PROGRESS = 8
    PRACTICE = 16
    TOGETHER = 32
    DAILY = 64


NO_DOOR = Door(0)
EVERY_DOOR = ~NO_DOOR
# First tries count, right or wrong, so a weak child and a strong one gain buttons at one pace.
ANSWERS_NEEDED = {
    Door.JOURNEY: 5,
    Door.SHOP: 5,
    Door.ALBUM: 10,
    Door.PROGRESS: 10,
    Door.PRACTICE: 20,
    Door.TOGETHER: 30,
    Door.DAILY: 40,
}


def open_doors(answers: int, used: Door) -> Door:
    """A door opens after enough questions, or once the child has been through it."""
    return used | Door(sum(door.value for door, n in ANSWERS_NEEDED.items() if answers >= n))
