"""A pupil's place in the journey, in one line."""

from exercises.journey.progress import MOST_CROWNS
from trainer_app.content import journey
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def show_journey(room: Room, pupil_id: str) -> None:
    if best := journey_progress(room.folder, pupil_id).best:
        stages = {"done": len(best), "stages": len(journey().stages)}
        crowns = {"crowns": sum(best.values()), "most": MOST_CROWNS * len(best)}
        widgets.text(room.words("journey.teacher_line", **stages, **crowns), "note")
