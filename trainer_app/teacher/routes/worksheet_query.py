"""An order for worksheets as the query of a download, so that the PDF is the one previewed."""

from starlette.datastructures import QueryParams

from exercises.messages import YamsError
from exercises.worksheets.recipe import SHEET_TOPICS, USUAL_PLAYERS
from trainer_app.language.translation import check_language
from trainer_app.printing.worksheets import BY_NEED, Order, Worksheet, sheets_for, unnamed_sheets
from trainer_app.records.school.methods import methods_named
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.teacher.routes.marking import recipe_of


def number_in(query: QueryParams, name: str, default: int) -> int:
    text = query.get(name, str(default))
    if not text.isdecimal() or len(text) > 18:
        raise YamsError("error.bad_request")
    return int(text)


def ordered_sheets(folder: Folder, pupils: list[Pupil], query: QueryParams) -> list[Worksheet]:
    """Left out, the choices are those of a one-click print: personal sheets of the kind needed."""
    rule_sets, settings = playable_rules(folder), read_settings(folder)
    if "code" in query:
        return [Worksheet(recipe_of(folder, query["code"]))]
    language = query.get("language") or (None if pupils else settings.language)
    kind, topic = query.get("kind", BY_NEED), query.get("topic", "")
    order = Order(
        seed=number_in(query, "seed", 0),
        kind=kind,
        topic=topic if kind in SHEET_TOPICS else "",
        level=query.get("level") or None,
        rules=rule_sets.get(query.get("rules", "")),
        language=language and check_language(language),
        paper=settings.paper,
        large_print="large" in query,
        with_key="no_key" not in query,
        players=number_in(query, "players", USUAL_PLAYERS),
        sharing=query.get("sharing", "personal"),
        need=topic if kind == BY_NEED else "",
        methods=methods_named(query.get("methods", "").split(",")),
    )
    return sheets_for(folder, pupils, order) if pupils else unnamed_sheets(order, 1)
