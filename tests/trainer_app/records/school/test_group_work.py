from datetime import date

import pytest

from exercises.questions.skills import Skill
from trainer_app.records.school.assignments import Task, all_assignments, assign_to_group


@pytest.mark.parametrize(("need", "topic"), [("table_4", "table_4"), (Skill.RULES, "")])
def test_a_group_gets_a_week_for_two_rounds_on_its_need_or_else_two_games(
    folder, known, need, topic
):
    known("p1", "p2")
    assign_to_group(folder, ["p1", "p2"], need, date(2025, 3, 3))
    [work] = all_assignments(folder)
    assert (work.pupils, work.tasks, work.due) == (
        ["p1", "p2"],
        [Task(2, topic)],
        date(2025, 3, 10),
    )
