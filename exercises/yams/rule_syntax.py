"""Where a rule file breaks TOML's syntax, and why. tomllib says so only in an English sentence."""

import re

from exercises.messages import Message, quoted, say

_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")
_CURLY_QUOTES = "“”„«»\u2018’"
# The first that matches tomllib's sentence holds.
_CAUSES = {
    "Cannot|Duplicate": "syntax.twice",
    r"Unterminated string|Illegal character '\\n'|Expected \"'|Found invalid character '\\n'": (
        "syntax.open_text"
    ),
    "Illegal character|Found invalid character": "syntax.invisible",
    "Unescaped|Invalid hex|Escaped character": "syntax.backslash",
    "Unclosed array": "syntax.open_list",
    "Unclosed inline table": "syntax.open_table",
    r"Expected '\]": "syntax.open_heading",
    "Expected '='|Invalid statement|Invalid initial character": "syntax.no_key",
    "Expected newline": "syntax.more_after",
    "Invalid value|Invalid date": "syntax.bad_value",
}


def syntax_fault(text: str, error: Exception, source: str) -> Message:
    sentence, lines = str(error), text.rstrip().split("\n")
    cause = next((key for start, key in _CAUSES.items() if re.match(start, sentence)), None)
    if cause is None:  # A number of thousands of digits, or brackets nested without end.
        return say("syntax.unreadable", where=source)
    place = _PLACE.search(sentence)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line, column = lines[number - 1], int(place[2]) - 1 if place else 0
    letter = line[column : column + 1].strip(" \t\r")
    if not place and cause == "syntax.bad_value" and text.count("[") > text.count("]"):
        cause = "syntax.open_list"
    elif letter and letter in _CURLY_QUOTES:
        cause = "syntax.curly_quotes"
    elif not letter.isprintable():
        cause = "syntax.invisible"
    start = max(0, column - 40)
    near = quoted("…" * bool(start) + line[start:].strip())
    return say("error.rules_syntax", where=source, line=number, near=near, cause=say(cause))
