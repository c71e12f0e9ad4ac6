"""What parents are told of a week. A goal that is not reached yet is never a reproach."""

from exercises.messages import Message, say
from exercises.tutor.needs import name_in_text
from trainer_app.records.homework.weeks import Week


def week_sentences(week: Week) -> list[Message]:
    if not week.asks_for_work:
        return [say("family_week.holiday" if week.is_holiday else "family_week.no_goal")]
    if week.is_done:
        standing = say("family_week.done")
    elif week.days:
        standing = say("family_week.days", count=week.days)
    else:
        standing = say("family_week.begun" if any(week.counts) else "family_week.nothing_yet")
    questions = say("family_week.questions", count=week.goal.questions)
    goal = say("family_week.goal", count=week.goal.days, questions=questions)
    topic = [say("family_week.topic", topic=name_in_text(week.topic))] if week.topic else []
    return [standing, goal, *topic]
