"""What "Who is playing?" adds on a family's device: who has work, and whether two are one child."""

from trainer_app.language.translation import Words
from trainer_app.pupil.home.next_step import waiting_challenges
from trainer_app.pupil.home.school_ties import has_school
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.answers.history import count_answers
from trainer_app.records.games.work_done import is_done, work_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.upkeep.same_child import namesakes


def has_work(visit: Visit, pupil: Pupil) -> bool:
    to_do = (not is_done(work, done) for work, done in work_of(visit.folder, pupil.id))
    return any(to_do) or bool(waiting_challenges(visit, pupil))


def same_child_question(visit: Visit, words: Words) -> View | None:
    folder = visit.folder

    def player(pupil: Pupil) -> View:
        origin = words("same_child.school" if has_school(visit, pupil) else "same_child.home")
        answers = words("same_child.answers", count=count_answers(folder, pupil.id))
        lines = [origin, answers]
        return {"id": pupil.id, "name": pupil.name, "picture": pupil.picture, "lines": lines}

    for pair in namesakes(folder):
        return {
            "players": list(map(player, pair)),
            "question": words("same_child.question"),
            "note": words("same_child.note"),
            "yes": words("same_child.yes"),
            "no": words("same_child.no"),
        }
    return None
