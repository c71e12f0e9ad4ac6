import sys
from statistics import mean

import pytest

from benchmarks import prediction
from benchmarks.prediction_fitting import Try, area_under_curve, forecast_chances
from exercises.play.simulated import REAL_SLIPS, SimulatedPupil
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.tutor.facts import fact, facts_in
from exercises.tutor.forecast import FITTED, Forecast

TIMES = Skill.MULTIPLICATION_FACTS
FACTS, HARD, EASY = facts_in(TIMES), fact(TIMES, 6, 8), fact(TIMES, 2, 10)


def test_one_miss_lowers_a_facts_chance_a_little_and_many_make_it_a_gap():
    forecast, chances = Forecast(), []
    for day in range(8):
        for one in facts_in(TIMES, [3]):
            forecast.observe(one, True, day)
        forecast.observe(HARD, False, day)
        chances.append(forecast.chance(HARD, day + 1))
    assert chances[0] > 0.7 > 0.4 > chances[-1]


@pytest.mark.parametrize("success", [True, False])
def test_a_chance_follows_a_long_run_and_stays_a_chance(success):
    forecast = Forecast()
    for number in range(5000):
        forecast.observe(FACTS[number % 55], success, number // 20)
    assert all(0 < abs(success - forecast.chance(one)) < 0.05 for one in FACTS)


def test_a_simulated_pupil_slips_most_where_real_children_do():
    slip_on = SimulatedPupil(Stream(0)).slip_on
    assert slip_on(EASY) < 0.08 < 0.22 < slip_on(HARD) < 0.3
    assert mean(map(slip_on, FACTS)) == pytest.approx(REAL_SLIPS, abs=0.02)


def test_the_benchmark_prints_for_each_row_what_the_tutor_said_before_it(
    tmp_path, monkeypatch, capsys
):
    luck, file = Stream(1), tmp_path / "tables.csv"
    tries = [
        Try(luck.choice("ab"), number // 100, luck.choice(FACTS), luck.fraction() < 0.7)
        for number in range(300)
    ]
    lines = [f"{t.child},{t.day},{t.fact.large},{t.fact.small},{t.is_right:d}" for t in tries]
    file.write_text("\n".join(["child,sitting,a,b,correct", *lines]), "utf-8")
    monkeypatch.setattr(sys, "argv", ["prediction", str(file), "--rows"])
    prediction.main()
    printed = list(map(float, capsys.readouterr().out.split()))
    assert printed == pytest.approx(forecast_chances(FITTED, tries), abs=1e-6)
    assert printed[0] == pytest.approx(Forecast().chance(tries[0].fact), abs=1e-6)


def test_the_area_under_the_curve_counts_a_tie_as_half():
    tries = [Try("a", 0, HARD, is_right) for is_right in (True, True, False, False)]
    assert area_under_curve([0.9, 0.5, 0.5, 0.1], tries) == 3.5 / 4
