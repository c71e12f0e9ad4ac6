"""The child's own progress: best scores and the tables of facts."""

from exercises.questions.skills import Skill
from exercises.tutor.drills import skills_at
from exercises.tutor.facts import FACT_SKILLS, TABLES, fact
from exercises.tutor.mastery import Mastery
from trainer_app.content import rules_name
from trainer_app.language.translation import words_in
from trainer_app.pupil.home.screens import player_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import playable_rules


def progress_screen(visit: Visit, pupil: Pupil) -> View:
    folder, words = visit.folder, words_in(pupil.language)
    learner = learner_of(folder, pupil.id)
    bests = [
        {"name": words.of(rules_name(rules)), "total": max(totals)}
        for rules in playable_rules(folder).values()
        if (totals := totals_of(folder, pupil.id, rules))
    ]
    return {
        "screen": "progress",
        **player_view(pupil),
        "bests": bests[:3],
        "tables": {
            skill: _grid(learner.mastery, skill)
            for skill in FACT_SKILLS
            if skill in skills_at(pupil.switches)
        },
    }


def _grid(mastery: Mastery, skill: Skill) -> list[list[tuple[str, int]]]:
    rows = ([fact(skill, a, b) for b in TABLES] for a in TABLES)
    return [[(mastery.state(one), mastery.estimate(one).answers) for one in row] for row in rows]
