from dataclasses import replace

import pytest

from exercises.messages import YamsError
from exercises.yams.rule_file import parse_rules, rules_to_toml
from exercises.yams.rules import Count
from tests.trainer_app.records.playing import Table
from trainer_app.content import rules_name, shipped_rules
from trainer_app.language.translation import languages, words_in
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.school.rule_sets import delete_house_rules, house_rules, save_house_rules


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


def test_a_worksheets_code_outlives_the_editing_and_deleting_of_its_rules(folder, yams, tmp_path):
    def sheets(*options):
        return yams.json("worksheet", "-o", tmp_path / "a.pdf", "--data", folder.root, *options)

    ours = replace(shipped_rules()["yams"], bonus=None, name="Ours")
    save_house_rules(folder, ours)
    [rules_id] = house_rules(folder)
    first = sheets("--rules", rules_id)
    save_house_rules(folder, replace(ours, boxes=ours.boxes[:3]))
    second = sheets("--rules", rules_id)
    delete_house_rules(folder, rules_id)
    assert house_rules(folder) == {}
    assert [sheets("--code", one["sheets"][0]["code"]) for one in (first, second)] == [
        first,
        second,
    ]


@pytest.mark.parametrize("language", languages())
def test_house_rules_cannot_take_a_shipped_games_name(folder, language):
    for rules in shipped_rules().values():
        name = words_in(language).of(rules_name(rules)).upper()
        with pytest.raises(YamsError) as refusal:
            save_house_rules(folder, replace(rules, name=name))
        assert refusal.value.message.key == "error.rules_name_taken"


def test_a_name_may_hold_a_no_break_space_and_an_invisible_character_is_named_as_the_cause():
    def read(name):
        return parse_rules(rules_to_toml(replace(shipped_rules()["yams"], name=name)), "ours", "")

    assert read("Vite\u00a0: à nous\u202f!").name == "Vite\u00a0: à nous\u202f!"
    with pytest.raises(YamsError) as refusal:
        read("Vite\t!")
    assert "invisible" in words_in("en").of(refusal.value.message)


def test_renamed_house_rules_keep_their_pupils_and_cannot_take_another_sets_name(folder):
    ours = replace(shipped_rules()["yams"], boxes=shipped_rules()["yams"].boxes[:2], bonus=None)
    for name in ("Été", "ete"):
        save_house_rules(folder, replace(ours, name=name))
    [rules_id] = house_rules(folder)
    pupil = add_pupil(folder, Pupil("", "Léa", rules=rules_id, target=40))
    save_house_rules(folder, replace(ours, name="Hiver"), rules_id)
    assert {one.id: one.name for one in house_rules(folder).values()} == {rules_id: "Hiver"}
    assert get_pupil(folder, pupil.id) == pupil
    save_house_rules(folder, replace(ours, name="Mai"))
    with pytest.raises(YamsError, match="house_name_taken"):
        save_house_rules(folder, replace(ours, name="MAI"), rules_id)
