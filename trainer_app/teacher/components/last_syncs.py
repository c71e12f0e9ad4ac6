"""When the children's own devices last synced. Nothing is shown for a child who has none."""

from collections.abc import Iterable
from datetime import datetime

from trainer_app.language import formats
from trainer_app.records.sync.feeds import last_syncs
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def show_last_sync(context: PageContext, pupil_id: str) -> None:
    if time := last_syncs(context.folder).get(pupil_id):
        widgets.text(context.words("sync.last", when=_when(context, time)), "note")


def show_last_syncs(context: PageContext, pupil_ids: Iterable[str]) -> None:
    """The longest silence comes first: that child's work may be done, and not here yet."""
    synced = last_syncs(context.folder)
    theirs = sorted((synced[one], context.names[one]) for one in pupil_ids if one in synced)
    if names := [f"{name}\u00a0({_when(context, time)})" for time, name in theirs]:
        widgets.text(context.words("sync.lasts", who=formats.listed(names, context.words)), "note")


def _when(context: PageContext, time: datetime) -> str:
    return f"{formats.short_day(time.date(), context.words)}, {time:%H:%M}"
