"""What the parents' page says of each child."""

from datetime import date, timedelta

from exercises.messages import Message, say
from exercises.tutor.advice import suggested_level
from exercises.tutor.first_check import check_result
from exercises.tutor.for_parents import for_a_parent, idea_for_home
from exercises.tutor.learner import Learner
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.pupil.home.school_ties import has_link_from_school, has_school
from trainer_app.pupil.home.screens import badge
from trainer_app.pupil.home.week_view import week_marks
from trainer_app.pupil.parents import kept_cards
from trainer_app.pupil.parents.household import household
from trainer_app.pupil.parents.settings import settings_view
from trainer_app.pupil.parents.week_sentences import week_sentences
from trainer_app.pupil.visit import NotAllowedError, View, Visit
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.homework.goals import DAYS_IN_A_WEEK, Goal, class_goal, set_own_goal
from trainer_app.records.homework.weeks import Week, week_of
from trainer_app.records.intake.sent import has_news
from trainer_app.records.school.password import has_password
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage import times
from trainer_app.records.sync.standing import standing_of

_QUESTIONS_OFFERED = (5, 10, 20, 30, 50)
_DAYS_A_CHECK_IS_SHOWN = 28


def news_view(visit: Visit) -> View:
    """The parents' page is drawn over the open screen, in that screen's language."""
    words, pupil = visit.words, visit.find_pupil()
    if pupil:
        pupil = visit.pupil  # This refuses a tab that was drawn for another child.
    children = {one.id: _news(visit, one, words) for one in household(visit, pupil)}
    kept = kept_cards.of_each_kept(visit, lambda there, one: _news(there, one, words))
    children |= {one["id"]: {**one, "isKept": True} for one in kept.values()}
    return {
        "children": list(children.values()),
        "mayKeep": kept_cards.may_keep_cards(visit),
        "settings": pupil and settings_view(visit, pupil, words),
    }


def set_goal(visit: Visit) -> View:
    """Set the goal of a child on the page, from this week on."""
    wanted = visit.field("pupil", str)
    family = household(visit, visit.find_pupil())
    if not any(one.id == wanted and _may_set_goal(visit, one) for one in family):
        raise NotAllowedError("sync.school_decides")
    goal = Goal(visit.field("days", int), visit.field("questions", int))
    set_own_goal(visit.folder, [wanted], goal, times.now().date())
    return news_view(visit)


def keep_child(visit: Visit) -> View:
    kept_cards.keep_card(visit)
    return news_view(visit)


def forget_child(visit: Visit) -> View:
    kept_cards.forget_card(visit)
    return news_view(visit)


def _news(visit: Visit, pupil: Pupil, words: Words) -> View:
    learner = learner_of(visit.folder, pupil.id)
    well, to_practise = for_a_parent(learner)
    today = times.now().date()
    week, is_at_school = week_of(visit.folder, pupil, today), has_school(visit, pupil)
    sentences = [words.of(one) for one in week_sentences(week)]
    if visit.host.is_pocket and is_at_school and week.asks_for_work:
        sentences.append(words("parents_page.known_here"))
    if _is_a_sibling_with_news(visit, pupil):
        sentences.append(words("parents_page.sibling_unsent", name=pupil.name))
    return {
        **badge(pupil),
        "week": week_marks(week, today, words),
        "weekSentences": sentences,
        "labels": _labels(pupil, words),
        "days": _days(week, today, words),
        "goal": _goal_choices(week.goal) if _may_set_goal(visit, pupil) else None,
        "well": words.of(well),
        "toPractise": words.of(to_practise),
        "idea": words.of(idea_for_home(learner)),
        "advice": [words.of(one) for one in _advice(learner, pupil, today)],
    }


def _may_set_goal(visit: Visit, pupil: Pupil) -> bool:
    """A teacher decides where there is one, and no own goal applies while the class has none."""
    if has_school(visit, pupil) or has_password(visit.folder):
        return False
    return class_goal(visit.folder, pupil.class_name, times.now().date()).days > 0


def _advice(learner: Learner, pupil: Pupil, today: date) -> list[Message]:
    """What a recent first check says to work on, and whether another level would suit better."""
    advice, ids = [], list(levels())
    checked = check_result(learner, list(levels().values()), pupil.switches)
    if checked and today.toordinal() - checked.day < _DAYS_A_CHECK_IS_SHOWN:
        # The first sentence names a level, and the child may be reading.
        advice += checked.sentences[1:]
    if level := suggested_level(learner, pupil.level, ids):
        is_up = ids.index(level) > ids.index(pupil.level)
        advice.append(say("parent.level_up" if is_up else "parent.level_down"))
    return advice


def _is_a_sibling_with_news(visit: Visit, pupil: Pupil) -> bool:
    """The page's own button sends only the work of the child on screen."""
    folder = visit.folder
    if not visit.host.is_pocket or visit.find_pupil() == pupil or standing_of(folder, pupil.id):
        return False
    return has_link_from_school(folder, pupil) and has_news(folder, pupil.id)


def _days(week: Week, today: date, words: Words) -> list[View]:
    """The days to come have no count."""
    days = (week.monday + timedelta(place) for place in range(DAYS_IN_A_WEEK))
    return [
        {
            "name": formats.weekday(day, words),
            "count": count if count or day <= today else None,
            "isReached": week.asks_for_work and count >= week.goal.questions,
        }
        for day, count in zip(days, week.counts, strict=True)
    ]


def _goal_choices(goal: Goal) -> View:
    return {
        **goal._asdict(),
        "daysOffered": list(range(DAYS_IN_A_WEEK + 1)),
        "questionsOffered": sorted({*_QUESTIONS_OFFERED, goal.questions}),
    }


def _labels(pupil: Pupil, words: Words) -> View:
    """These labels come with the page, so that the child's first screen need not load them."""
    return {
        "eachDay": words("parents_label.each_day"),
        "none": words("parents_label.none"),
        "setGoal": words("parents_label.set_goal"),
        "days": words("parents_label.days"),
        "questions": words("parents_label.questions"),
        "forget": words("parents_label.forget", name=pupil.name),
        "keep": words("parents_label.keep", name=pupil.name),
        "keepAbout": words("parents_label.keep_about"),
        "unsent": words("parents_label.unsent", name=pupil.name),
        "send": words("parents_label.send", name=pupil.name),
        "wasSent": words("parents_label.was_sent"),
    }
