"""How long a child thought about an answer."""

from exercises.tutor.learner import GUESS_MS

LONGEST_THOUGHT_MS = 600_000


def thinking_ms(on_screen: int, spoken: int) -> int:
    """Less the time that the voice spoke. Listening is not slowness, but it rules out a guess."""
    in_silence = on_screen - max(spoken, 0)
    return min(max(in_silence, min(on_screen, GUESS_MS), 0), LONGEST_THOUGHT_MS)
