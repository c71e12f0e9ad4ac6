"""The files that a teacher can download. The route has checked who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from starlette.datastructures import QueryParams

from exercises.messages import YamsError
from trainer_app.hosting import Site
from trainer_app.records.pupils import Pupil, all_pupils, get_pupil
from trainer_app.records.settings import read_settings
from trainer_app.reports import exports


@dataclass
class Order:
    site: Site
    query: QueryParams

    @cached_property
    def pupils(self) -> list[Pupil]:
        """Those named by `pupil`, or the class named by `of`."""
        folder = self.site.folder
        if "of" in self.query:
            return [pupil for pupil in all_pupils(folder) if pupil.class_name == self.query["of"]]
        return [get_pupil(folder, pupil_id) for pupil_id in self.query.getlist("pupil")]


_FILES: dict[str, Callable[[Order], bytes]] = {
    "list.csv": lambda order: exports.list_csv(order.site.folder, order.pupils, order.site.words),
    "answers.csv": lambda order: exports.answers_csv(order.site.folder, order.pupils),
    "all.xlsx": lambda order: exports.workbook(order.site.folder, order.pupils, order.site.words),
}
FILE_NAMES = [file.partition(".")[0] for file in _FILES]


def make_file(site: Site, file: str, query: QueryParams) -> tuple[str, bytes]:
    """The file's name in the teacher's language, and its content."""
    if file not in _FILES:
        raise YamsError("error.bad_request")
    order, (stem, _, suffix) = Order(site, query), file.partition(".")
    whose = order.pupils[0].name if len(order.pupils) == 1 else query.get("of", "")
    mark = site.words("demo.mark") if read_settings(site.folder).simulated else ""
    return f"{site.words(f'file.{stem}')} {whose} {mark}.{suffix}", _FILES[file](order)
