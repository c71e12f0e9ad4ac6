"""Every page, export and sheet gives the same count for the same answers."""

from datetime import timedelta

import pytest

from exercises.play import practice
from exercises.play.activities import Mode, Setup
from exercises.play.moves import Answer, Help
from exercises.questions.calculations import multiply
from exercises.questions.question import Kind
from exercises.questions.skills import Skill
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.rows import row_of
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.before_after import stretches
from trainer_app.reports.class_tables import class_tables, pupil_totals
from trainer_app.reports.exports import list_csv
from trainer_app.reports.frames import load_class
from trainer_app.reports.pupil_tables import fact_grid
from trainer_app.reports.report_card import assessments

TABLES = Skill.MULTIPLICATION_FACTS
DRILLS = (multiply(9, 5), multiply(2, 3), multiply(2, 4))


def practise(folder, moves_before_the_answer, minutes_apart=1, ms=3000):
    """A new pupil's five rounds. The reports follow the answers from one to the next."""
    pupil, start = add_pupil(folder, Pupil("", "Léa")), times.now() - timedelta(6)
    setup = Setup(Mode.PRACTICE, rules_of(folder, pupil), (pupil.player,), drills=DRILLS)
    for number in range(5):
        state, rows = practice.new_round(DRILLS, frozenset()), []
        time = start + timedelta(minutes=number * minutes_apart)
        while state.asking:
            question = state.asking.question
            for move in (*moves_before_the_answer(question), Answer(question.answer)):
                state, attempt = practice.play(state, move)
                if attempt:
                    row_id = f"a{number}{len(rows):02}"
                    rows.append(row_of(attempt, pupil.player, setup, "g", time, ms, row_id))
        add_answers(folder, pupil.id, rows)
        load_class(folder, [pupil])
    return pupil


def missing_nine_fives(question):
    return [Answer(40)] if question.answer == 45 and question.kind is not Kind.AGAIN else []


def counts_everywhere(folder, pupil):
    """The different (successes, questions counted) that are shown."""
    data = load_class(folder, [pupil])
    tables = class_tables(data, times.now().date())
    facts = fact_grid(data.learners[pupil.id], TABLES).drop_duplicates("fact")
    [card] = [one for one in assessments(data)[pupil.id] if one.skill is TABLES]
    titles, cells = (
        line.split(";") for line in list_csv(folder, [pupil], words_in("en")).decode().splitlines()
    )
    exported = dict(zip(titles, cells, strict=True))
    on_paper = [one.share for one in stretches(data.tries)]
    return {
        tuple(tables.pupils.loc[pupil.id, ["successes", "counted"]]),
        *(
            tuple(one[["right", "answers"]].sum())
            for one in (tables.skills, tables.activity, facts)
        ),
        (card.successes, card.answers),
        (int(exported["Right without help"]), int(exported["Questions counted"])),
        tuple(map(sum, zip(*on_paper, strict=True))),
    }


def test_copying_the_solution_is_a_success_nowhere(folder):
    pupil = practise(folder, lambda _: [Help()] * 3)
    totals = pupil_totals(load_class(folder, [pupil])).loc[pupil.id]
    assert counts_everywhere(folder, pupil) == {(0, totals["questions"])}
    assert totals["right_first_try"] == totals["helped"] == totals["questions"] >= 15
    assert totals["unaided"] == 0


@pytest.mark.parametrize("minutes_apart", [1, 24 * 60])
def test_a_fact_missed_in_five_rounds_is_weak_though_each_repeat_was_right(folder, minutes_apart):
    pupil = practise(folder, missing_nine_fives, minutes_apart)
    data = load_class(folder, [pupil])
    grid = fact_grid(data.learners[pupil.id], TABLES).set_index(["first", "second"])
    assert list(grid.loc[(9, 5), ["state", "right", "answers"]]) == ["fragile", 0, 5]
    assert counts_everywhere(folder, pupil) == {(10, 15)}
    totals = pupil_totals(data).loc[pupil.id]
    assert list(totals[["questions", "right_first_try", "unaided", "repeats"]]) == [20, 15, 15, 5]
    assert data.learners[pupil.id].stars == 15


def test_guesses_are_left_out_everywhere_and_are_no_mistakes(folder):
    pupil = practise(folder, missing_nine_fives, ms=400)
    data = load_class(folder, [pupil])
    assert counts_everywhere(folder, pupil) == {(10, 10)}
    assert (pupil_totals(data).loc[pupil.id, "guesses"], data.mistakes[pupil.id]) == (5, [])


def test_following_the_answers_gives_what_reading_them_afresh_does(folder):
    pupil = practise(folder, missing_nine_fives)
    followed = load_class(folder, [pupil])
    folder.run("DELETE FROM progress")
    whole = load_class(Folder(folder.root), [pupil])
    assert (followed.tries.equals(whole.tries), followed.mistakes) == (True, whole.mistakes)
    first, second = (data.learners[pupil.id].mastery.estimates for data in (followed, whole))
    assert first == second
    assert len(whole.mistakes[pupil.id]) == 5
