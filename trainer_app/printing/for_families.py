"""What goes home on paper: a report for the parents, and a pack for a family with no screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import IO
from zipfile import ZipFile

from exercises.questions.levels import CM
from exercises.topics.catalogue import MIXED
from exercises.tutor.for_parents import for_a_parent, idea_for_home
from exercises.worksheets.recipe import DRILL
from trainer_app.content import find_level
from trainer_app.file_names import safe_file_name
from trainer_app.language import formats
from trainer_app.language.translation import Words, words_in
from trainer_app.long_jobs import steps
from trainer_app.printing.compiling import Document, Page, check_length
from trainer_app.printing.worksheets import (
    BY_NEED,
    Order,
    Worksheet,
    document_of,
    remember_printed,
    sheets_for,
)
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.school.grades import decision_of, term_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.school_year import Period
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.before_after import DOTS, Stretch, period_sentence, stretches
from trainer_app.reports.exports import ALL_TIME
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import period_text

_PACK = ("rules", "score-sheet", "score-sheet", BY_NEED, "hands", "best-box")
# Five dice make little work for the fourth year, which gets these topics in their place.
_IN_THE_FOURTH_YEAR = {"hands": MIXED, "best-box": "two_step_problems"}


def parents_reports(folder: Folder, pupils: Sequence[Pupil], period: Period = ALL_TIME) -> Document:
    check_length(len(pupils))
    settings = read_settings(folder)
    pages = [_report(folder, pupil, period) for pupil in steps("job.reading", pupils)]
    return Document(
        words_in(settings.language)("file.report"), settings.language, settings.paper, pages
    )


def write_reports_zip(
    file: IO[bytes], folder: Folder, pupils: Sequence[Pupil], period: Period
) -> None:
    """Write one PDF for each child. Names that Windows would take for the same get a number."""
    whole, taken = parents_reports(folder, pupils, period), Counter[str]()
    with ZipFile(file, "w") as archive:
        for pupil, page in steps("job.laying_out", list(zip(pupils, whole.pages, strict=True))):
            name = safe_file_name(f"{pupil.name}.pdf")
            taken[name.casefold()] += 1
            if (number := taken[name.casefold()]) > 1:
                name = name.replace(".", f" ({number}).")
            title = words_in(pupil.language)("file.report")
            own = replace(whole, title=title, language=pupil.language, pages=[page])
            archive.writestr(name, own.pdf())


def home_packs(folder: Folder, pupils: Sequence[Pupil], seed: int) -> Document:
    """Each pupil's pages stay together, and end with their answer key."""
    check_length(len(pupils) * (len(_PACK) + 1))
    order, pages = Order(seed, paper=read_settings(folder).paper), list[Page]()
    printed: list[Worksheet] = []
    for pupil in steps("job.reading", pupils):
        topics = _IN_THE_FOURTH_YEAR if find_level(pupil.level).number >= CM else {}
        sheets: list[Worksheet] = []
        for number, kind in enumerate(_PACK, seed + len(pages)):
            topic = topics.get(kind, "")
            own = replace(order, kind=DRILL if topic else kind, topic=topic, seed=number)
            sheets += sheets_for(folder, [pupil], own)
        document = document_of(sheets, with_key=True, folder=folder)
        pages += document.pages
        printed += sheets
    remember_printed(folder, printed)
    return replace(document, title=words_in(document.language)("file.pack"), pages=pages)


def _report(folder: Folder, pupil: Pupil, period: Period) -> Page:
    words, settings, today = words_in(pupil.language), read_settings(folder), times.now().date()
    learner = learner_of(folder, pupil.id)
    parts = stretches(load_class(folder, [pupil], period.first, period.last).tries)
    names = [words("report.before"), words("report.after")] if parts[1:] else [""] * len(parts)
    return {
        "page": "report",
        "title": words("report.title"),
        "name": pupil.name,
        "period": period_text(period, words),
        "footer": formats.full_date(today, words),
        "mark": words("board.simulated") if settings.simulated else "",
        "sentences": [words.of(one) for one in (period_sentence(parts), *for_a_parent(learner))],
        "chart_title": words("report.picture"),
        "chart": [_chart_row(name, one, words) for name, one in zip(names, parts, strict=True)],
        "chart_note": words("report.picture_note") if parts[1:] else "",
        "at_home": words("report.at_home"),
        "idea": words.of(idea_for_home(learner)),
        "comment_title": words("report.comment"),
        "comment": decision_of(folder, pupil.id, term_of(period, settings, today).id).comment,
    }


def _chart_row(name: str, stretch: Stretch, words: Words) -> Page:
    dots = stretch.share.out_of_ten
    is_nearly_all = dots == DOTS and stretch.share.successes < stretch.share.answers
    return {
        "name": name,
        "days": formats.days_between(stretch.first, stretch.last, words),
        "dots": dots,
        "figure": words("report.nearly_all" if is_nearly_all else "report.out_of_ten", dots=dots),
    }
