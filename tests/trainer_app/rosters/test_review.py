from dataclasses import replace

from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.rosters.enrolment import carry_out
from trainer_app.rosters.lines import Entry, ListLine, Why
from trainer_app.rosters.review import ANOTHER_CHILD, Choice, review

LINES = [
    ListLine("", 1, ("Prénom",)),
    ListLine("", 2, ("Léa",), Entry("Léa", "", None, "")),
    ListLine("", 3, ("Tom",), Entry("Tom", "", None, "")),
    ListLine("", 4, ("Somme",), Entry("Somme", "", None, ""), Why.TOTAL),
    ListLine("", 5, ("ROY",), Entry("Roy", "", None, ""), Why.NO_NAME),
]


def planned(folder, choices, lines=LINES, class_name="CE1-CE2"):
    return review(lines, class_name, choices, all_pupils(folder)).plan("fr", "cp")


def test_a_class_with_two_levels_is_corrected_once_and_the_same_list_then_changes_nothing(folder):
    choices = {1: Choice(name="Lili", level="ce2"), 3: Choice(is_taken=True)}
    carry_out(folder, planned(folder, choices))
    stored = [(pupil.name, pupil.level) for pupil in all_pupils(folder)]
    assert stored == [("Lili", "ce2"), ("Somme", "cp"), ("Tom", "cp")]
    assert [child.changes for child in planned(folder, {}).children] == [["same"]] * 3


def test_a_line_with_no_name_or_a_bad_one_waits_until_she_writes_it():
    def problems(choice):
        return [one.key for one in review(LINES, "", {4: choice}, []).problems.values()]

    assert problems(Choice(is_taken=True)) == ["preview.needs_name"]
    assert problems(Choice(is_taken=True, name="E\x00va")) == ["error.name_letters"]
    assert problems(Choice(is_taken=True, name="Eva")) == []


def test_an_answer_that_names_nobody_or_a_pupil_already_chosen_is_no_answer(folder):
    lea = add_pupil(folder, Pupil("", "Léa"))
    for who, settled in (("gone", {}), (lea.id, {1: lea.id}), (ANOTHER_CHILD, {1: None, 2: None})):
        choices = dict.fromkeys((1, 2), Choice(who=who))
        assert review(LINES, "", choices, [lea]).settled == settled


def test_a_line_taken_from_another_class_joins_hers_and_leaves_that_class_alone(folder):
    add_pupil(folder, Pupil("", "Max", "B"))
    lines = [
        replace(line, entry=replace(line.entry, class_name=name))
        for line, name in zip(LINES[1:3], "AB", strict=True)
    ]
    assert [one.name for one in planned(folder, {}, lines, "A").newcomers] == ["Léa"]
    plan = planned(folder, {1: Choice(is_taken=True)}, lines, "A")
    assert ([one.class_name for one in plan.newcomers], plan.unlisted) == (["A", "A"], [])
