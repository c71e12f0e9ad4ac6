from dataclasses import replace

from exercises.yams.rules import Count
from tests.trainer_app.records.playing import Table
from trainer_app.content import shipped_rules
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.school.rule_sets import house_rules, save_house_rules


def test_totals_and_targets_last_only_while_house_rules_score_the_same(folder):
    def save(points):
        yams = shipped_rules()["yams"]
        boxes = (replace(yams.box("chance"), count=Count.NONE, points=points),)
        save_house_rules(folder, replace(yams, boxes=boxes, bonus=None, name="Ours"))
        [rules] = house_rules(folder).values()
        return rules

    pupil = add_pupil(folder, Pupil("", "Léa", rules=save(50).id, target=40))
    Table(folder, pupil).finish()
    for points, totals, target in ((50, [50], 40), (20, [], None)):
        assert totals_of(folder, pupil.id, save(points)) == totals
        assert get_pupil(folder, pupil.id).target == target
