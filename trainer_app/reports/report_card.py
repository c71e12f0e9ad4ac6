"""The evidence for a report card, and the LSU grade that it suggests."""

from dataclasses import dataclass

from exercises.questions.skills import ARITHMETIC, Skill
from exercises.tutor.facts import FACT_SKILLS
from trainer_app.reports.frames import ClassData

GRADES = ("not_reached", "partly_reached", "reached", "exceeded")
# In the messages too, which show the teacher this rule.
RULE = {"least": 20, "days": 2, "partly": 50, "reached": 75, "exceeded": 95, "seconds": 5}


@dataclass(frozen=True)
class Assessment:
    skill: Skill
    answers: int = 0
    successes: int = 0
    days: int = 0
    # The median time of the successes.
    seconds: float | None = None

    @property
    def grade(self) -> str | None:
        if self.answers < RULE["least"] or self.days < RULE["days"]:
            return None
        percent = 100 * self.successes / self.answers
        is_quick = self.seconds is not None and self.seconds <= RULE["seconds"]
        excels = percent >= RULE["exceeded"] and (is_quick or self.skill not in FACT_SKILLS)
        return GRADES[(percent >= RULE["partly"]) + (percent >= RULE["reached"]) + excels]


def assessments(data: ClassData) -> dict[str, list[Assessment]]:
    """For each pupil's id, one for each skill."""
    tries, keys = data.tries[data.tries["counted"]], ["pupil", "skill"]
    counts = tries.groupby(keys, observed=True).agg(
        answers=("success", "size"), successes=("success", "sum"), days=("day", "nunique")
    )
    timed = tries[tries["success"] & (tries["ms"] > 0)]
    seconds = (timed.groupby(keys, observed=True)["ms"].median() / 1000).to_dict()
    found = counts.to_dict("index")

    def assess(key: tuple[str, str], skill: Skill) -> Assessment:
        numbers = found.get(key, {})
        answers, successes, days = (int(numbers.get(name, 0)) for name in counts.columns)
        return Assessment(skill, answers, successes, days, seconds.get(key))

    return {p.id: [assess((p.id, skill.value), skill) for skill in ARITHMETIC] for p in data.pupils}
