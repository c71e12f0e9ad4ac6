"""From pages of data to a PDF or a picture, with no network and no system program."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import fontpkg_abeezee
import typst

from exercises.messages import YamsError
from trainer_app.content import pips
from trainer_app.long_jobs import long_job, steps

MOST_PAGES = 500
TEMPLATES = Path(__file__).parent / "templates"
# The shipped font has every letter up to here. Looking through the system's fonts is slow.
_LAST_SHIPPED_LETTER = "\u017e"
# Typst takes 3 MB for each page, and keeps what its last ten runs laid out.
_PAGES_AT_ONCE = 8
_RUNS_REMEMBERED = 10

Page = dict[str, Any]


@dataclass(frozen=True)
class Document:
    title: str
    language: str
    paper: str
    pages: Sequence[Page]

    def arguments(self) -> dict[str, Any]:
        data = json.dumps({**vars(self), "pips": pips()}, ensure_ascii=False)
        needs_more = not all(_has_letter(letter, False) for letter in set(data))
        return {
            "input": str(TEMPLATES / "main.typ"),
            "sys_inputs": {"data": data},
            "font_paths": _fonts(needs_more),
        }

    def pdf(self) -> bytes:
        parts = [replace(self, pages=pages) for pages in _in_parts(self.pages)]
        if len(parts) <= 1:
            return self._compiled(with_tags=True)
        # Typst lays out the next part while Python loads pypdf and joins the earlier ones.
        typesetter = ThreadPoolExecutor(1)
        try:
            # Joining loses the tags for screen readers, which are slow to write and to read back.
            jobs = [typesetter.submit(part._compiled, with_tags=False) for part in parts]
            return self._joined(job.result() for job in steps("job.laying_out", jobs))
        finally:
            typesetter.shutdown(cancel_futures=True)

    def _compiled(self, with_tags: bool) -> bytes:
        pdf = bytes(typst.compile(**self.arguments(), format="pdf", pdf_tags=with_tags))
        blank = typst.Compiler(font_paths=_fonts(False))
        for _ in range(_RUNS_REMEMBERED):  # Nothing else makes it forget.
            blank.compile(b"", format="svg")
        return pdf

    def _joined(self, parts: Iterable[bytes]) -> bytes:
        from pypdf import PdfReader, PdfWriter
        from pypdf.generic import NameObject, TextStringObject

        whole, file = PdfWriter(), io.BytesIO()
        for part in parts:
            with PdfReader(io.BytesIO(part)) as reader:
                for page in reader.pages:
                    whole.add_page(page)
                whole.pdf_header = reader.pdf_header
                whole.reset_translation(reader)
        whole.add_metadata({"/Title": self.title})
        whole.root_object[NameObject("/Lang")] = TextStringObject(self.language)
        whole.write(file)
        return file.getvalue()

    @long_job
    def pictures(self, ppi: int = 80) -> list[bytes]:
        made = typst.compile(**self.arguments(), format="png", ppi=ppi)
        return list(made) if isinstance(made, list) else [made]


def _in_parts(pages: Sequence[Page]) -> Iterator[list[Page]]:
    """A key may run over several pages, so it ends its part."""
    part: list[Page] = []
    for page in pages:
        part.append(page)
        if len(part) == _PAGES_AT_ONCE or page["page"] == "key":
            yield part
            part = []
    if part:
        yield part


def check_length(pages: int) -> None:
    if pages > MOST_PAGES:
        raise YamsError("error.too_many_pages", pages=pages, limit=MOST_PAGES)


def unprintable(names: Iterable[str]) -> list[str]:
    """The names with a letter that no font of this computer has."""
    unusual = [
        name for name in dict.fromkeys(names) if max(name, default="") > _LAST_SHIPPED_LETTER
    ]
    return _lacking_a_letter(unusual) if unusual else []


@long_job
def _lacking_a_letter(names: list[str]) -> list[str]:
    return [name for name in names if not all(map(_has_letter, name))]


@lru_cache(maxsize=4096)
def _has_letter(letter: str, with_system_fonts: bool = True) -> bool:
    if letter <= _LAST_SHIPPED_LETTER or not letter.isprintable():
        return True
    if with_system_fonts and _has_letter(letter, False):
        return True
    try:
        # Typst prints an empty box in silence, but refuses to put one into an archival PDF.
        source = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.letter"
        typst.compile(
            source,
            sys_inputs={"letter": letter},
            font_paths=_fonts(with_system_fonts),
            pdf_standards="a-2b",
        )
    except typst.TypstError:
        return False
    return True


@cache
def _fonts(with_system_fonts: bool) -> typst.Fonts:
    shipped = [str(fontpkg_abeezee.ROOT / "files")]
    return typst.Fonts(include_system_fonts=with_system_fonts, font_paths=shipped)
