"""A pupil's place in the journey, in one line."""

from exercises.journey.path_position import MOST_CROWNS
from trainer_app.content import journey
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def show_journey(context: PageContext, pupil_id: str) -> None:
    if best := journey_progress(context.folder, pupil_id).best:
        stages = {"done": len(best), "stages": len(journey().stages)}
        crowns = {"crowns": sum(best.values()), "most": MOST_CROWNS * len(best)}
        widgets.text(context.words("journey.teacher_line", **stages, **crowns), "note")
