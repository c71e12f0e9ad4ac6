"""What a personal sheet aims at: facts, tables, skills and mistakes."""

from exercises.questions.skills import Skill
from exercises.tutor.advice import weak_facts
from exercises.tutor.facts import FACT_SKILLS, Fact, facts_in
from exercises.tutor.habits import habits
from exercises.tutor.learner import Learner
from exercises.tutor.needs import needs

MOST_AIMS = 4

# A fact, or the name of a topic or a mistake.
Aim = Fact | str

# A code holds an aim's place in this list: add to its end only.
MISTAKE_AIMS = (
    *("figure_not_there", "figure_missed", "summed_fixed_box", "forgot_extra_points"),
    *("written_as_said", "carry_written", "forgot_carry", "misaligned", "smaller_from_larger"),
    *("count_or_face", "added_instead", "table_neighbour", "summed_all_dice", "matching_only"),
    *("die_left_out", "die_counted_twice", "digits_swapped", "off_by_one", "off_by_ten"),
)
# Every hand is about a figure, where "rules" aims only three hands in five.
FIGURES = "figures"
AIMS: list[Aim] = [
    *(fact for skill in FACT_SKILLS for fact in facts_in(skill)),
    *(f"table_{table}" for table in range(2, 11)),
    *("addition_facts", "multiplication_facts", "mental_sums", "complements"),
    *("column_addition", "rules"),
    *MISTAKE_AIMS,
    FIGURES,
]


def personal_aims(learner: Learner) -> tuple[Aim, ...]:
    """The child's main habit, then their weakest facts, then their other needs."""
    mistakes = [habit.mistake for habit in habits(learner)]
    aims = [aim for aim in (*mistakes[:1], *weak_facts(learner)) if aim in AIMS]
    if len(aims) < MOST_AIMS:  # Needs are slow to find.
        aims += [str(need.topic) for need in needs(learner) if need.topic in AIMS]
    return tuple(aims[:MOST_AIMS])


def aims_for_need(learner: Learner, topic: str) -> tuple[Aim, ...]:
    """The aims of a sheet that is all on one need. With none, the topic's drill does that."""
    if topic == Skill.RULES:
        return (FIGURES,)
    if topic not in FACT_SKILLS:
        return ()
    # The facts that the teacher was told of come first.
    named = next((need.facts for need in needs(learner) if need.topic == topic), ())
    facts = list(dict.fromkeys([*named, *weak_facts(learner, Skill(topic))]))
    return (topic, *facts[: MOST_AIMS - 1]) if facts else ()


def kind_for(aims: tuple[Aim, ...]) -> str:
    """The kind of sheet that works best on the first aim."""
    first = aims[0] if aims else ""
    if isinstance(first, Fact) or first in FACT_SKILLS or first.startswith("table_"):
        return "facts"
    if first in (Skill.COLUMN_ADDITION, Skill.COMPLEMENTS):
        return "totals"
    if first == "smaller_from_larger":
        return "missing-die"
    return "find-the-mistake" if first in MISTAKE_AIMS else "hands"
