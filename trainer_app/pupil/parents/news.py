"""What the parents' page says of each child."""

from exercises.tutor.for_parents import for_a_parent, idea_for_home
from trainer_app.language.translation import Words
from trainer_app.pupil.home.screens import badge
from trainer_app.pupil.parents import kept_cards
from trainer_app.pupil.parents.household import household
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.school.pupils import Pupil


def news_view(visit: Visit) -> View:
    """It is drawn over the screen that is open, in that screen's language."""
    words, pupil = visit.words, visit.find_pupil()
    if pupil:
        pupil = visit.pupil  # This refuses a tab that was drawn for another child.
    children = {one.id: _news(visit, one, words) for one in household(visit, pupil)}
    kept = kept_cards.of_each_kept(visit, lambda there, one: _news(there, one, words))
    children |= {one["id"]: {**one, "isKept": True} for one in kept.values()}
    return {"children": list(children.values()), "mayKeep": kept_cards.may_keep_cards(visit)}


def keep_child(visit: Visit) -> View:
    kept_cards.keep_card(visit)
    return news_view(visit)


def forget_child(visit: Visit) -> View:
    kept_cards.forget_card(visit)
    return news_view(visit)


def _news(visit: Visit, pupil: Pupil, words: Words) -> View:
    learner = learner_of(visit.folder, pupil.id)
    well, to_practise = for_a_parent(learner)
    return {
        **badge(pupil),
        "well": words.of(well),
        "toPractise": words.of(to_practise),
        "idea": words.of(idea_for_home(learner)),
    }
