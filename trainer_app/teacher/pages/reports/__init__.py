"""What leaves the class: the report card, reports for parents, and exports."""

from trainer_app.teacher.components import fluency_tables, widgets
from trainer_app.teacher.components.topic_tables import show_class_topics
from trainer_app.teacher.pages.reports import exports, parents, report_card
from trainer_app.teacher.shell.page_context import PageContext

_TABS = {
    "card": ("card.title", report_card.show),
    "fluency": ("fluency.title", fluency_tables.of_the_class),
    "topics": ("by_topic.title", show_class_topics),
    "parents": ("reports.parents", parents.show),
    "exports": ("reports.exports", exports.show),
}


def show(context: PageContext) -> None:
    widgets.title(context.words("menu.reports"))
    tab = widgets.tabs({name: context.words(label) for name, (label, _) in _TABS.items()})
    _TABS[tab][1](context)
