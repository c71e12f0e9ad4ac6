from datetime import date

from trainer_app.records.school.assignments import Task, all_assignments, assign_to_group


def test_a_group_gets_a_week_for_two_rounds_on_its_need(folder, known):
    known("p1", "p2")
    assign_to_group(folder, ["p1", "p2"], "table_4", date(2025, 3, 3))
    [work] = all_assignments(folder)
    assert (work.pupils, work.tasks, work.due) == (
        ["p1", "p2"],
        [Task(2, "table_4")],
        date(2025, 3, 10),
    )
