"""Each pupil's figures over all time. They come from stored progress, so need no pandas."""

from collections.abc import Mapping

from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from exercises.tutor.learner import COUNTED, RIGHT, UNAIDED, Verdict
from exercises.tutor.needs import needs
from trainer_app.content import levels
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.games.choices import jar_of, read_belongings
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.folder import Folder

# Each count, and the verdicts that it counts.
COUNTS: Mapping[str, frozenset[Verdict]] = {
    "questions": frozenset(Verdict),
    "right_first_try": RIGHT,
    "unaided": UNAIDED,
    "counted": COUNTED,
    "successes": frozenset({Verdict.SUCCESS}),
    "helped": frozenset({Verdict.HELPED}),
    "repeats": frozenset({Verdict.REPEAT}),
    "guesses": frozenset({Verdict.GUESS}),
}


def counts_of(folder: Folder, pupil_id: str) -> dict[str, int]:
    verdicts = progress_of(folder, pupil_id).verdicts
    return {name: sum(verdicts[one] for one in wanted) for name, wanted in COUNTS.items()}


def rewards_of(folder: Folder, pupil_id: str) -> dict[str, object]:
    own = read_belongings(folder, pupil_id)
    return {
        "stars": jar_of(progress_of(folder, pupil_id).learner, own),
        "stages": len(journey_progress(folder, pupil_id).best),
        "things": list(own.purchases),
    }


def learning_of(folder: Folder, pupil: Pupil) -> dict[str, object]:
    """The topics are those of the pupil's level, and any other that they have been asked."""
    learner, own = (
        progress_of(folder, pupil.id).learner,
        topics_at(levels()[pupil.level], pupil.switches),
    )
    mastery = learner.mastery
    return {
        "needs": [need.topic for need in needs(learner)],
        "topics": {
            name: mastery.state(name).value
            for name, topic in TOPICS.items()
            if name != MIXED and (topic in own or mastery.estimate(name).answers)
        },
    }
