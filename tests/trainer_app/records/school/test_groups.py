import pytest

from exercises.messages import YamsError
from trainer_app.records.school.groups import add_group, all_groups, change_group, dissolve_group
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils


@pytest.fixture
def ids(folder):
    named = [("Léa", "A"), ("Tom", "A"), ("Zoé", "A"), ("Ali", "B")]
    return [add_pupil(folder, Pupil("", *one)).id for one in named]


def stored(folder):
    return {group.name: set(group.pupils) for group in all_groups(folder)}


def test_a_group_follows_a_merge_and_goes_with_its_last_pupil(folder, ids):
    lea, tom, zoe, _ = ids
    add_group(folder, "Bleus", [tom])
    add_group(folder, "Verts", [lea, tom, zoe])
    merge_pupils(folder, lea, tom)
    assert stored(folder) == {"Bleus": {lea}, "Verts": {lea, zoe}}
    erase_pupils(folder, [lea])
    assert stored(folder) == {"Verts": {zoe}}


def test_changing_or_deleting_a_group_in_one_class_leaves_its_pupils_in_another(folder, ids):
    lea, tom, _, ali = ids
    add_group(folder, "Bleus", [lea, ali])
    [group] = all_groups(folder)
    change_group(folder, group.id, "Verts", [tom], ids[:3])
    assert stored(folder) == {"Verts": {tom, ali}}
    dissolve_group(folder, group.id, ids[:3])
    assert stored(folder) == {"Verts": {ali}}


def test_a_group_needs_pupils_and_a_name_that_is_free_in_their_class(folder, ids):
    add_group(folder, "Bleus", ids[:1])
    for name, pupils, cause in (
        (" ", ids[:1], "error.group_name_empty"),
        ("Verts", [], "error.group_empty"),
        ("bleus ", ids[1:2], "error.group_name_taken"),
    ):
        with pytest.raises(YamsError) as refusal:
            add_group(folder, name, pupils)
        assert refusal.value.message.key == cause
    add_group(folder, "Bleus", ids[3:])
    assert len(all_groups(folder)) == 2


def test_a_group_with_a_pupil_who_was_just_erased_is_refused_whole(folder, ids):
    erase_pupils(folder, ids[1:2])
    with pytest.raises(YamsError, match="unknown_pupil"):
        add_group(folder, "Bleus", ids[:2])
    assert all_groups(folder) == []
