"""Where the one large button leads: the open game, the work set, the week's topic or a stage."""

from typing import NamedTuple

from exercises.journey.goals import stage_name
from exercises.journey.stages import Stage
from exercises.messages import Text, say
from exercises.play.activities import Mode, Setup
from exercises.topics.catalogue import MIXED, TOPICS
from trainer_app.content import journey, rules_name
from trainer_app.language.translation import Words
from trainer_app.pupil.home.week_view import week_marks
from trainer_app.pupil.journey.starting import own_progress, today
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.journal import Journal
from trainer_app.records.games.work_done import work_of
from trainer_app.records.homework.leaning import topic_to_practise
from trainer_app.records.homework.weeks import Week, week_of
from trainer_app.records.school.assignments import CHECKS, Task, task_text
from trainer_app.records.school.challenges import Challenge, challenges_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.storage import times


class NextStep(NamedTuple):
    """The board's action that starts it, that action's fields, and what the child is told."""

    action: str
    fields: dict[str, str]
    name: Text
    is_work: bool = False


def next_step(visit: Visit, pupil: Pupil, week: Week) -> NextStep:
    if journal := last_open_game(visit, pupil):
        return NextStep("resume", {"game": journal.id}, _name_of(journal.setup))
    if waiting_challenges(visit, pupil):
        return NextStep("challenge", {}, say("board.challenge"), is_work=True)
    if task := _task_due_first(visit, pupil):
        if task.topic:
            return NextStep("practise", {"topic": task.topic}, _topic_name(task.topic), True)
        return NextStep("start", {}, rules_name(rules_of(visit.folder, pupil)), is_work=True)
    if topic := topic_to_practise(visit.folder, pupil, week, times.now().date()):
        return NextStep("practise", {"topic": topic}, _topic_name(topic))
    stage = journey().stages[own_progress(visit, pupil).next]
    return NextStep("stage", {}, _stage_name(stage))


def this_week(visit: Visit, pupil: Pupil) -> Week:
    return week_of(visit.folder, pupil, times.now().date())


def next_and_week(visit: Visit, pupil: Pupil, words: Words) -> View:
    """The large button and the week's marks, for a home or an end screen."""
    week = this_week(visit, pupil)
    step = next_step(visit, pupil, week)
    return {
        "next": {
            "label": words("board.resume" if step.action == "resume" else "board.play"),
            "name": words.of(step.name),
            "say": words("journey.tap_work" if step.is_work else "journey.tap_to_play"),
        },
        "week": week_marks(week, times.now().date(), words),
    }


def last_open_game(visit: Visit, pupil: Pupil) -> Journal | None:
    current = (one for one in visit.host.games.of(pupil.id) if not is_outdated(visit, pupil, one))
    return next(current, None)


def waiting_challenges(visit: Visit, pupil: Pupil) -> list[Challenge]:
    return challenges_of(visit.folder, {pupil.id}, only_waiting=True)


def is_outdated(visit: Visit, pupil: Pupil, journal: Journal) -> bool:
    """An earlier day's game is outdated, and so is a challenge once a newer one waits."""
    if journal.setup.mode is Mode.DAILY:
        return journal.setup.stage != today()
    if journal.setup.mode is not Mode.CHALLENGE:
        return False
    waiting = waiting_challenges(visit, pupil)
    return bool(waiting) and journal.setup.challenge != waiting[0].id


def _task_due_first(visit: Visit, pupil: Pupil) -> Task | None:
    """Work dated in the future, by a wrong clock, is skipped: playing now would not count."""
    to_do = [
        (work.due, task)
        for work, done in work_of(visit.folder, pupil.id)
        for task, count in zip(work.tasks, done, strict=True)
        if count < task.count and work.since <= times.now()
    ]
    return min(to_do, key=lambda one: one[0])[1] if to_do else None


def _name_of(setup: Setup) -> Text:
    if stage := journey().stage_of(setup):
        return _stage_name(stage)
    if setup.mode is Mode.CHALLENGE:
        return say("board.challenge")
    if setup.mode is Mode.JOURNEY:
        return say("journey.title")
    return _topic_name(setup.topic) if setup.drills else rules_name(setup.rules)


def _topic_name(topic: str) -> Text:
    if topic in CHECKS:
        return task_text(Task(1, topic))
    return TOPICS.get(topic, TOPICS[MIXED]).name


def _stage_name(stage: Stage) -> Text:
    if not stage.land:
        return stage_name(stage)
    return say("journey.numbered", number=journey().number_of(stage.id), name=stage_name(stage))
