"""Which words of a written name are the first name, and whether its accents were misread."""

# ruff: noqa: RUF001

import re
from collections.abc import Sequence

from trainer_app.rosters.columns import Names

_PARTICLE = re.compile(r"^([DdLl]['’]|Ma?c|[dD][eaiu]|[aAeE]l-)")
_NICKNAME = re.compile(r"(?<!\w)[“„‘][\w -]+[”“’](?!\w)")
_REMARK = re.compile(r"(\S+ .*?\S) ?(\([^()]*\)|\*+)")
# Letters of one old encoding are these signs in another. A spreadsheet writes ? for one it lacks.
_SIGN = "[\x80-\x9f\ufffd‚ƒ„†‡ˆ‰‹“”•˜™›¡-ª¬®¯±¶¸¹¼-¿×÷˚˝˛ˇ˘˙ﬂ]"
_MISREAD = re.compile(
    rf"\w{_SIGN}|{_SIGN}\w|[a-z]‘|[^\W\d]\?+[^\W\d]|\?[a-z]|[ÃÂ][\W_]|[BJSbj]š[nrs]|…[a-z]"
)


def looks_misread(name: str) -> bool:
    """A name has no sign inside it, and no accented capital among small letters."""
    return bool(_MISREAD.search(_NICKNAME.sub("", name))) or any(
        "À" <= letter <= "ž"
        and letter.isupper()
        and (before.islower() or (before.isalpha() and after.islower()))
        for word in name.split()
        if not _is_in_capitals(word)
        for before, letter, after in zip(word, word[1:], word[2:] + " ", strict=False)
    )


def is_whole_name(text: str) -> bool:
    """Such as `LISTE Lou`, whatever its words mean."""
    parts = _marked(text)
    return bool(parts and parts[0].istitle() and not re.search(r"[\d:]|\bCP\b|\bM(me|\.)", text))


def without_remark(name: str) -> str:
    """`Zoé PETIT (PAI)` is Zoé PETIT. After one word, as in `Léa (2)`, it tells two apart."""
    found = _REMARK.fullmatch(name)
    return found[1] if found else name


def unmarked(written: Sequence[str]) -> list[str]:
    """The names of several words in which nothing says which is the surname."""
    return [name for name in written if len(_words(name)) > 1 and not _marked(name)]


def usual_order(written: Sequence[str]) -> Names:
    """The order that most of the names show, which then holds for the others."""
    marked = [(name, parts[0]) for name in written if (parts := _marked(name))]
    if 2 * len(marked) <= len(written):
        return Names.UNKNOWN
    ends_in_first = sum(name.endswith(first) for name, first in marked)
    return Names.SURNAME_FIRST if 2 * ends_in_first > len(marked) else Names.SURNAME_LAST


def split_name(name: str, names: Names) -> tuple[str, str]:
    """The first name and the surname."""
    if names is Names.FIRST:
        return name.partition(",")[0], ""  # Official lists may give every first name.
    words = name.split()
    if (marked := _marked(name)) or names is Names.UNKNOWN or len(words) < 2:
        return marked or (name, "")
    if names is Names.SURNAME_FIRST:
        return words[-1], " ".join(words[:-1])
    return words[0], " ".join(words[1:])


def _words(name: str) -> list[str]:
    """Initials such as the `M.` of `Léa M.` belong to the shown name."""
    return [
        word for word in name.split() if len(word) > 1 and word[0].isalpha() and word[-1] != "."
    ]


def _is_in_capitals(word: str) -> bool:
    """As are `d'ARCY`, `McLEAN` and `WEIß`."""
    rest = _PARTICLE.sub("", word).replace("ß", "SS")
    return word.isupper() or (len(rest) > 1 and rest.isupper())


def _marked(name: str) -> tuple[str, str] | None:
    """The first name and the surname, where capitals or a comma tell them apart."""
    if name.count(",") == 1:
        surname, _, first = map(str.strip, name.partition(","))
        return (surname, first) if first.isupper() and not surname.isupper() else (first, surname)
    words, whole = name.split(), _words(name)
    capitals = [at for at, word in enumerate(words) if word in whole and _is_in_capitals(word)]
    if not capitals or all(_is_in_capitals(word) or word.islower() for word in whole):
        return None
    if capitals[-1] < len(words) - 1:
        return " ".join(words[capitals[-1] + 1 :]), " ".join(words[: capitals[-1] + 1])
    start = next(at for at, word in enumerate(words) if at in capitals or word.islower())
    return " ".join(words[:start]), " ".join(words[start:])
