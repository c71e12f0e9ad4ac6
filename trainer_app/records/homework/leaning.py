"""When the home screen's large button offers the week's topic."""

from datetime import date

from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.homework.weeks import Week
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.folder import Folder


def topic_to_practise(folder: Folder, pupil: Pupil, week: Week, today: date) -> str:
    """One round a day, on as many days as the goal has. A mastered topic gets one a week.

    A round that the child gave up counts, so that the button never insists.
    """
    if not (topic := week.topic):
        return ""
    played = {one.time.date() for one in read_games(folder, pupil.id) if one.topic == topic}
    days = {day for day in played if week.monday <= day <= today}
    is_mastered = learner_of(folder, pupil.id).mastery.has_mastered(topic)
    wanted = 1 if is_mastered else max(week.goal.days, 1)
    return topic if today not in days and len(days) < wanted else ""
