"""The board gives no child's name to a voice, so it is told which notice or refusal holds one."""

from exercises.messages import Message, Text
from trainer_app.language.translation import Words

# A file's name may hold a child's.
_PERSONAL = ("name", "names", "file")


def told(kind: str, message: Text, words: Words) -> dict[str, str]:
    """A reply's `notice` or `error`."""
    text = words.of(message)
    return {kind: text, "unspoken": text} if _names_someone(message) else {kind: text}


def _names_someone(message: object) -> bool:
    """The name of a rival or of a stage is itself a message, and a child's is plain text."""
    return isinstance(message, Message) and any(
        (key in _PERSONAL and isinstance(value, str)) or _names_someone(value)
        for key, value in message.values.items()
    )
