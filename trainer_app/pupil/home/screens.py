"""The screens around a game: who plays, and that child's own first screen."""

from datetime import date

from exercises.play.players import Strength
from exercises.play.robot import SIMPLE_STRATEGIES
from exercises.rewards.colours import PLAIN_DICE
from exercises.tutor.first_check import is_offered
from exercises.yams.rules import Rules
from exercises.yams.strategy import default_target, highest_target
from trainer_app.content import DEFAULT_LEVEL, code_pictures, levels, pictures
from trainer_app.language import formats
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.home.next_step import next_and_week, waiting_challenges
from trainer_app.pupil.home.topic_view import topic_choices
from trainer_app.pupil.journey.map_view import journey_entrances, map_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.games.work_done import work_of
from trainer_app.records.school.access import PICTURES_IN_A_CODE
from trainer_app.records.school.assignments import task_text
from trainer_app.records.school.comfort import in_order
from trainer_app.records.school.password import has_password
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage import times
from trainer_app.records.sync.feeds import stars_lost

PICTURE_CODE = {"pictures": code_pictures(), "length": PICTURES_IN_A_CODE}


def badge(pupil: Pupil) -> View:
    return {"id": pupil.id, "name": pupil.name, "picture": pupil.picture}


def player_view(pupil: Pupil) -> View:
    """What every screen of a pupil shows or obeys."""
    return {
        "pupil": badge(pupil),
        "language": pupil.language,
        "readAloud": pupil.hears_prompts,
        "comfort": in_order(pupil.comfort),
        "diceColour": pupil.dice or PLAIN_DICE,
    }


def who_screen(visit: Visit, words: Words) -> View:
    pupils = visit.listed
    listeners = sum(pupil.hears_prompts for pupil in pupils)
    return {
        "screen": "who",
        "language": words.language,
        # For the whole list, not for each child: whoever sees it has not signed in.
        "readAloud": listeners > 0 and 2 * listeners >= len(pupils),
        "pupils": [{**badge(pupil), "class": pupil.class_name} for pupil in pupils],
        "code": PICTURE_CODE,
        "levels": [] if has_password(visit.folder) else level_choices(words),
        "level": DEFAULT_LEVEL,
        "pictures": pictures(),
        **(_on_a_shared_device(visit, words) if visit.host.is_pocket and len(pupils) > 1 else {}),
    }


def _on_a_shared_device(visit: Visit, words: Words) -> View:
    from trainer_app.pupil.home import who_plays  # A child alone starts sooner without it.

    return {
        "withWork": [pupil.id for pupil in visit.listed if who_plays.has_work(visit, pupil)],
        "sameChild": who_plays.same_child_question(visit, words),
    }


def home_screen(visit: Visit, pupil: Pupil) -> View:
    folder, words = visit.folder, words_in(pupil.language)
    rules, lost = rules_of(folder, pupil), stars_lost(folder, pupil.id)
    return {
        "screen": "home",
        **player_view(pupil),
        **journey_entrances(visit, pupil, words),
        **next_and_week(visit, pupil, words),
        "topics": topic_choices(pupil, words),
        "work": _work(visit, pupil, words),
        "offersFirstCheck": is_offered(learner_of(folder, pupil.id), list(levels())),
        "hasChallenge": bool(waiting_challenges(visit, pupil)),
        "friends": list(map(badge, _friends(visit, pupil))),
        "code": PICTURE_CODE,
        "robots": [
            one for one in Strength if one in SIMPLE_STRATEGIES or visit.host.can_advise(rules)
        ],
        "mayUseRealDice": rules.has_ordinary_dice,
        "open": {journal.setup.mode: journal.id for journal in visit.host.games.of(pupil.id)},
        "stars": learner_of(folder, pupil.id).stars,
        "offersOffline": visit.host.has_pocket and visit.set_up is not SetUp.CLASSROOM,
        "jarNote": words("sync.jar_fell", count=lost) if lost else None,
    }


def map_screen(visit: Visit) -> View:
    return {"screen": "map", **player_view(visit.pupil), **map_view(visit, visit.words)}


def _friends(visit: Visit, pupil: Pupil) -> list[Pupil]:
    """Classmates and, on one computer, everyone else after them."""
    others = [other for other in visit.listed if other.id != pupil.id]
    friends = [other for other in others if other.class_name == pupil.class_name]
    if visit.set_up is SetUp.HOME:
        friends += [other for other in others if other.class_name != pupil.class_name]
    return friends


def _work(visit: Visit, pupil: Pupil, words: Words) -> list[View]:
    """The tasks that the teacher has set, the unfinished ones first."""
    work, today = work_of(visit.folder, pupil.id), times.now().date()

    def deadline(due: date) -> str:
        if due <= today:
            return words("task.today" if due == today else "task.late")
        spell = formats.weekday if (due - today).days < 7 else formats.short_day
        return words("task.due", day=spell(due, words))

    tasks = [
        {**vars(task), "done": count, "text": words.of(task_text(task)), "due": deadline(one.due)}
        for one, done in work
        for task, count in zip(one.tasks, done, strict=True)
    ]
    return sorted(tasks, key=lambda task: task["done"] == task["count"])


def target_of(visit: Visit, pupil: Pupil, rules: Rules) -> int:
    if pupil.target and pupil.target <= highest_target(rules):
        return pupil.target
    return default_target(rules, totals_of(visit.folder, pupil.id, rules))


def level_choices(words: Words) -> list[View]:
    return [
        {"id": level.id, "name": words(f"level.{level.id}"), "age": level.age}
        for level in levels().values()
    ]
