"""The child's own progress: best scores, the tables of facts, and a word for parents."""

from exercises.questions.skills import Skill
from exercises.tutor.advice import suggested_level
from exercises.tutor.drills import skills_at
from exercises.tutor.facts import FACT_SKILLS, TABLES, fact
from exercises.tutor.first_check import check_result
from exercises.tutor.for_parents import for_a_parent
from exercises.tutor.mastery import Mastery
from trainer_app.content import levels, rules_name
from trainer_app.language.translation import words_in
from trainer_app.pupil.home.screens import player_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.records.storage import times

DAYS_A_CHECK_IS_SHOWN = 28


def progress_screen(visit: Visit, pupil: Pupil) -> View:
    folder, words = visit.folder, words_in(pupil.language)
    learner = learner_of(folder, pupil.id)
    bests = [
        {"name": words.of(rules_name(rules)), "total": max(totals)}
        for rules in playable_rules(folder).values()
        if (totals := totals_of(folder, pupil.id, rules))
    ]
    advice = [words.of(sentence) for sentence in for_a_parent(learner)]
    checked = check_result(learner, list(levels().values()), pupil.switches)
    if checked and times.now().toordinal() - checked.day < DAYS_A_CHECK_IS_SHOWN:
        # The child may be reading, and is never shown a level.
        advice += [words.of(sentence) for sentence in checked.sentences[1:]]
    if level := suggested_level(learner, pupil.level, list(levels())):
        is_up = list(levels()).index(level) > list(levels()).index(pupil.level)
        advice.append(words("parent.level_up" if is_up else "parent.level_down"))
    return {
        "screen": "progress",
        **player_view(pupil),
        "bests": bests[:3],
        "tables": {
            skill: _grid(learner.mastery, skill)
            for skill in FACT_SKILLS
            if skill in skills_at(pupil.switches)
        },
        "advice": advice,
    }


def _grid(mastery: Mastery, skill: Skill) -> list[list[tuple[str, int]]]:
    rows = ([fact(skill, a, b) for b in TABLES] for a in TABLES)
    return [[(mastery.state(one), mastery.estimate(one).answers) for one in row] for row in rows]
