"""The child's week as one line: a mark for each day that the goal asks for."""

from datetime import date

from trainer_app.language.translation import Words
from trainer_app.pupil.visit import View
from trainer_app.records.homework.weeks import Week


def week_marks(week: Week, today: date, words: Words) -> View | None:
    """Each mark says how full it is, in percent. A day that fell short leaves no trace."""
    if not week.asks_for_work:
        return None
    wanted, questions = week.goal
    count = week.counts[today.weekday()]
    is_filling = 0 < count < questions and not week.is_done
    begun = [max(1, 100 * count // questions)] if is_filling else []
    said = [
        words("my_week.done")
        if week.is_done
        else words("my_week.days", count=week.days, wanted=wanted)
    ]
    if is_filling:
        said.append(words("my_week.today", count=count, wanted=questions))
    return {
        "marks": ([100] * week.days + begun + [0] * wanted)[:wanted],
        "days": week.days,
        "isDone": week.is_done,
        "title": words("my_week.title"),
        "label": " ".join(said),
    }
