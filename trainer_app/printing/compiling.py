"""From pages of data to a PDF or a picture, with no network and no system program."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import fontpkg_abeezee
import typst

from exercises.messages import YamsError
from trainer_app.content import pips

MOST_PAGES = 500
TEMPLATES = Path(__file__).parent / "templates"
# The shipped font has every letter up to here. Looking through the system's fonts is slow.
_LAST_SHIPPED_LETTER = "\u017e"

Page = dict[str, Any]


@dataclass(frozen=True)
class Document:
    title: str
    language: str
    paper: str
    pages: Sequence[Page]

    def arguments(self) -> dict[str, Any]:
        data = json.dumps({**vars(self), "pips": pips()}, ensure_ascii=False)
        needs_more = any(letter > _LAST_SHIPPED_LETTER and letter.isalpha() for letter in set(data))
        return {
            "input": str(TEMPLATES / "main.typ"),
            "sys_inputs": {"data": data},
            "font_paths": _fonts(needs_more),
        }

    def pdf(self) -> bytes:
        return bytes(typst.compile(**self.arguments(), format="pdf"))

    def pictures(self, ppi: int = 80) -> list[bytes]:
        made = typst.compile(**self.arguments(), format="png", ppi=ppi)
        return list(made) if isinstance(made, list) else [made]


def check_length(pages: int) -> None:
    if pages > MOST_PAGES:
        raise YamsError("error.too_many_pages", pages=pages, limit=MOST_PAGES)


def unprintable(names: Iterable[str]) -> list[str]:
    """The names with a letter that no font of this computer has."""
    return [name for name in names if not all(map(_has_letter, name))]


@lru_cache(maxsize=4096)
def _has_letter(letter: str) -> bool:
    if letter <= _LAST_SHIPPED_LETTER or not letter.isprintable():
        return True
    try:
        # Typst prints an empty box in silence, but refuses to put one into an archival PDF.
        source = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.letter"
        typst.compile(
            source, sys_inputs={"letter": letter}, font_paths=_fonts(True), pdf_standards="a-2b"
        )
    except typst.TypstError:
        return False
    return True


@cache
def _fonts(with_system_fonts: bool) -> typst.Fonts:
    shipped = [str(fontpkg_abeezee.ROOT / "files")]
    return typst.Fonts(include_system_fonts=with_system_fonts, font_paths=shipped)
