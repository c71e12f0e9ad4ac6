"""The files that a teacher can download. The route has checked who is asking."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from tempfile import TemporaryFile, gettempdir
from typing import IO, TYPE_CHECKING

from starlette.datastructures import QueryParams

from exercises.messages import YamsError
from exercises.yams.rule_file import rules_to_toml
from trainer_app.computed_once import computed_once
from trainer_app.files import cause_of
from trainer_app.printing.cards import cards
from trainer_app.printing.for_families import home_packs, parents_reports, write_reports_zip
from trainer_app.printing.home_pages import Server, families_pages, parents_notice
from trainer_app.printing.report_card_pages import report_card_pages
from trainer_app.printing.worksheets import document_of, remember_printed
from trainer_app.records.school.old_pages import note_pages_given
from trainer_app.records.school.pupils import Pupil, all_pupils, get_pupil
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.records.school.school_year import Period
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.upkeep.backup import backup_pieces
from trainer_app.reports import exports
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import ReportCard, report_card
from trainer_app.teacher.routes.group_files import groups_csv, groups_pdf
from trainer_app.teacher.routes.worksheet_query import number_in, ordered_sheets
from trainer_app.web.hosting import Site
from trainer_app.web.replies import Content

if TYPE_CHECKING:  # A worker makes the files, and has no need of Streamlit.
    from trainer_app.teacher.shell.page_context import PageContext


@dataclass
class Download:
    site: Site
    query: QueryParams

    @computed_once
    def pupils(self) -> list[Pupil]:
        """Those named by `pupil`, or the class named by `of`."""
        folder = self.site.folder
        if "of" in self.query:
            return [pupil for pupil in all_pupils(folder) if pupil.class_name == self.query["of"]]
        return [get_pupil(folder, pupil_id) for pupil_id in self.query.getlist("pupil")]

    @property
    def some_pupils(self) -> list[Pupil]:
        if not self.pupils:
            raise YamsError("error.no_pupils")
        return self.pupils

    @property
    def period(self) -> Period:
        """With no day in the query, all the answers."""
        try:
            days = [self.query.get(end) for end in ("first", "last")]
            first, last = (date.fromisoformat(day) if day else None for day in days)
            return Period("dates", first, last)
        except ValueError as error:
            raise YamsError("error.bad_request") from error

    @property
    def report_card(self) -> ReportCard:
        folder, period = self.site.folder, self.period
        data = load_class(folder, self.some_pupils, period.first, period.last)
        return report_card(folder, data, period)


def period_query(context: "PageContext") -> dict[str, object]:
    """What makes a download follow the chosen period."""
    ends = {"first": context.period.first, "last": context.period.last}
    return {end: day.isoformat() for end, day in ends.items() if day}


def _on_disk(write: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """In a file that the system removes once it is closed, even if Yams is killed."""
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(TemporaryFile())
            write(file)
            file.flush()
            on_failure.pop_all()
    except OSError as error:
        raise YamsError("error.cannot_write", file=gettempdir(), cause=cause_of(error)) from error
    return file


def _cards(download: Download) -> bytes:
    site = download.site
    urls = site.address.pupils_urls()
    url = urls[number_in(download.query, "network", 0) % len(urls)]
    return cards(site.folder, download.some_pupils, url, site.set_up).pdf()


def _families_pages(download: Download) -> bytes:
    pdf = families_pages(download.site.folder, download.some_pupils).pdf()
    note_pages_given(download.site.folder, download.pupils)
    return pdf


def _notice(download: Download) -> bytes:
    address = download.site.address
    server = Server(address.public_url, address.run_by, address.has_pocket)
    return parents_notice(download.site.folder, address.set_up, server).pdf()


def _rule_file(download: Download) -> bytes:
    rules = playable_rules(download.site.folder).get(download.query.get("rules", ""))
    if rules is None:
        raise YamsError("error.bad_request")
    return rules_to_toml(rules).encode()


def _worksheets(download: Download) -> bytes:
    sheets = ordered_sheets(download.site.folder, download.pupils, download.query)
    pdf = document_of(sheets, "no_key" not in download.query, download.site.folder).pdf()
    remember_printed(download.site.folder, sheets)
    return pdf


_FILES: dict[str, Callable[[Download], Content]] = {
    "list.csv": lambda download: exports.list_csv(
        download.site.folder, download.pupils, download.site.words, download.period
    ),
    "answers.csv": lambda download: _on_disk(
        lambda file: exports.write_answers_csv(
            file, download.site.folder, download.pupils, download.period
        )
    ),
    "all.xlsx": lambda download: _on_disk(
        lambda file: exports.write_xlsx(
            file, download.site.folder, download.pupils, download.site.words, download.period
        )
    ),
    "rules.toml": _rule_file,
    "groups.pdf": lambda download: groups_pdf(
        download.site.folder, download.some_pupils, download.site.words
    ),
    "groups.csv": lambda download: groups_csv(
        download.site.folder, download.some_pupils, download.site.words
    ),
    "cards.pdf": _cards,
    "families.pdf": _families_pages,
    "notice.pdf": _notice,
    "backup.zip": lambda download: backup_pieces(download.site.folder),
    "sheets.pdf": _worksheets,
    "report.pdf": lambda download: parents_reports(
        download.site.folder, download.some_pupils, download.period
    ).pdf(),
    "report.zip": lambda download: _on_disk(
        lambda file: write_reports_zip(
            file, download.site.folder, download.some_pupils, download.period
        )
    ),
    "grades.pdf": lambda download: report_card_pages(
        download.report_card, read_settings(download.site.folder), download.site.words
    ).pdf(),
    "grades.xlsx": lambda download: _on_disk(
        lambda file: exports.write_report_card(file, download.report_card, download.site.words)
    ),
    "pack.pdf": lambda download: home_packs(
        download.site.folder, download.some_pupils, number_in(download.query, "seed", 0)
    ).pdf(),
}
FILE_NAMES = [file.partition(".")[0] for file in _FILES]


def make_file(site: Site, file: str, query: QueryParams) -> tuple[str, Content]:
    """The file's name in the teacher's language, and its content."""
    if file not in _FILES:
        raise YamsError("error.bad_request")
    download, (stem, _, suffix) = Download(site, query), file.partition(".")
    whose = download.pupils[0].name if len(download.pupils) == 1 else query.get("of", "")
    mark = site.words("demo.mark") if read_settings(site.folder).simulated else ""
    period = download.period
    days = f"{period.first or ''} {period.last or times.now().date()}"
    name = f"{site.words(f'file.{stem}')} {whose} {mark} {days}.{suffix}"
    return name, _FILES[file](download)
