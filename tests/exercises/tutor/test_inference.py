from exercises.questions.skills import Skill
from exercises.tutor.facts import fact
from exercises.tutor.inference import fact_states
from exercises.tutor.mastery import Mastery, MasteryState

TIMES = Skill.MULTIPLICATION_FACTS
HARD = [(7, 8), (6, 9), (8, 9), (6, 7), (7, 9)]


def shown(pair, right=(), wrong=(), ms=3000):
    mastery = Mastery()
    for one in (*right, *wrong):
        mastery.observe(TIMES, fact(TIMES, *one), one in right, ms, 0)
    return fact_states(mastery, TIMES)[fact(TIMES, *pair)]


def test_harder_facts_that_go_well_vouch_for_an_easier_one():
    assert shown((3, 4), HARD) == (MasteryState.MASTERED, True)


def test_easy_facts_say_nothing_of_a_hard_one():
    assert shown((2, 9), [(2, n) for n in range(1, 7)]) == (MasteryState.UNSEEN, False)


def test_a_fact_that_was_missed_or_whose_witnesses_were_slow_is_not_called_known():
    assert shown((3, 4), HARD, [(3, 4)]).state is MasteryState.IN_PROGRESS
    assert shown((3, 4), HARD, ms=40_000).state is MasteryState.IN_PROGRESS


def test_a_table_that_goes_badly_makes_its_other_facts_fragile():
    assert shown((7, 8), wrong=[(7, n) for n in range(2, 6)]) == (MasteryState.FRAGILE, True)


def test_a_facts_own_answers_come_before_any_inference():
    assert shown((3, 4), HARD, [(3, 4)] * 3) == (MasteryState.FRAGILE, False)
