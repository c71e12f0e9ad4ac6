import sys
from dataclasses import replace
from subprocess import PIPE, Popen

import pytest

from exercises.messages import YamsError
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import (
    Pupil,
    add_pupil,
    all_pupils,
    editing_pupils,
    moved_up,
    renamed,
    save_pupil,
)
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.rosters.enrolment import Correction, carry_out, plan_import
from trainer_app.rosters.entries import in_class, read_entries
from trainer_app.rosters.sheets import read_sheets

HEADER = "Nom;Prénom;Niveau;Classe\n"
AUTUMN = (
    "FAURE;Inès;CE1;A\nGIRARD;Hugo;CE2;B\nMOREL;Jade;CE2;A\nROCHE;Yanis;CE1;A\nNOIR;Eva;CE1;A\n"
)
WINTER = (
    "FAURE;Inès;CE2;A\nGIRARD;Hugo;CE2;A\nSIMON;Jade;CE1;A\nROCHE;Yannis;CE1;A\nROY;Tom;CE1;A\n"
)
# The command waits until its input is closed, and then lingers between its plan and its changes.
AT_A_SIGNAL = """
import sys, time
from trainer_app.cli.main import main
from trainer_app.rosters import enrolment
enrolment.Plan.require_certainty = lambda _: time.sleep(0.1)
print(flush=True)
sys.stdin.read()
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def surnames_that_never_collide(monkeypatch):
    monkeypatch.setattr("trainer_app.records.school.listings._FINGERPRINTS", 2**64)


def entries(rows):
    return read_entries(read_sheets((HEADER + rows).encode(), "list"), "list")


def plan(folder, rows, settled=None):
    return plan_import(entries(rows), all_pupils(folder), "fr", settled)


def changes(folder, rows):
    return [" ".join(child.changes) for child in plan(folder, rows).children]


def store(folder, rows, settled=None):
    carry_out(folder, plan(folder, rows, settled))
    return {pupil.name: pupil for pupil in all_pupils(folder)}


def test_the_preview_says_what_became_of_each_child(folder):
    store(folder, AUTUMN)
    assert changes(folder, WINTER) == ["level_changed", "moved", "in_doubt", "in_doubt", "new"]
    assert [pupil.name for pupil in plan(folder, WINTER, {2: None}).unlisted] == ["Eva", "Jade"]


def test_each_child_keeps_their_own_record_and_a_namesake_gets_a_new_one(folder):
    before = store(folder, AUTUMN)
    after = store(folder, WINTER, {2: None, 3: before["Yanis"].id})
    assert set(after) == {"Inès", "Hugo", "Jade", "Jade S.", "Yannis", "Eva", "Tom"}
    assert after["Inès"] == replace(before["Inès"], level="ce2")
    assert after["Hugo"] == replace(before["Hugo"], class_name="A")
    assert (after["Yannis"].id, after["Jade"]) == (before["Yanis"].id, before["Jade"])
    assert changes(folder, WINTER) == ["same"] * 5


def test_a_doubt_may_be_answered_with_another_child(folder):
    store(folder, AUTUMN)
    assert {"Yanis", "Yannis"} <= set(store(folder, WINTER, {2: None, 3: None}))
    assert changes(folder, WINTER) == ["same"] * 5


def test_one_pupil_cannot_be_the_answer_to_two_doubts(folder):
    zoe = add_pupil(folder, Pupil("", "Zoé", "A"))
    rows = "PETIT;Zoé;CE1;A\nDURAND;Zoé;CE1;A\n"
    with pytest.raises(YamsError, match="chosen_twice"):
        plan(folder, rows, {0: zoe.id, 1: zoe.id})
    assert set(store(folder, rows, {0: zoe.id, 1: None})) == {"Zoé", "Zoé D."}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("DUPOND;Léa;CE1;A", "DUPONT;Léa;CE1;A", ["in_doubt"]),
        ("DUPOND;Léa;CE1;A", "DUPONT;Léa;CE2;A", ["in_doubt"]),
        ("DUPOND;Yanis;CE1;A", "DUPONT;Yannis;CE1;A", ["in_doubt"]),
        ("ROY;Yanis;CE1;A", "ROY;Yannis;CE2;A", ["in_doubt"]),
        ("ROY;Yanis;CE1;A", "ROY;Yannis;CE1;B", ["in_doubt"]),
        ("ROI;Léa;CE1;A\nREY;Tom;CE1;A", "ROY;Léa;CE1;B\nREY;Tom;CE1;A", ["in_doubt", "same"]),
        ("ROI;Léa;CE1;A", "ROY;Léa;CE1;B", ["new"]),
        ("ROI;Louis;CE1;A\nREY;Tom;CE1;A", "DUC;Louise;CE1;A", ["new"]),
        (";Léa;CE2;A", ";Léa;CE1;A", ["in_doubt"]),
        (";Léa;CE2;A", "DUPONT;Léa;CE1;A", ["in_doubt"]),
        (";Léa;CE1;A", "DUPONT;Léa;CE1;A", ["same"]),
        (";Léa;CE1;A", ";LEA;CE2;A", ["level_changed"]),
        (";Léa;CE1;A", ";Léa;CE1;B", ["new"]),
        ("ROY;Léa;CE1;A\nREY;Tom;CE1;A", "ROY;Léa;CE1;B", ["in_doubt"]),
        ("ROY;Léa;CE1;A\nREY;Tom;CE1;A", "ROY;Léa;CE1;B\nREY;Tom;CE1;B", ["moved"] * 2),
        (";Léa;CE1;A\n;Tom;CE1;B", ";Léa;CE1;B\n;Tom;CE1;B", ["in_doubt", "same"]),
        (";Léa;CE1;A\n;Tom;CE1;A", ";Léa;CE2;B\n;Tom;CE2;B", ["in_doubt"] * 2),
        ("ROY;Léa;CE1;A", "ROY;Léa;CE2;B\nROUX;Léa;CE1;A", ["moved level_changed", "new"]),
        ("ROY;Léa;CE1;A\nROY;Léa;CE1;A", "ROY;Léa;CE1;A\nROY;Léa;CE1;A", ["same"] * 2),
        ("ROY;Léa;CE1;A\nROY;Léa;CE2;A", "ROY;Léa;CE2;A\nROY;Léa;CE1;A", ["same"] * 2),
        ("ROY;Léa;CE1;A\nROY;Léa;CE1;A", "ROY;Léa;CE1;A", ["in_doubt"]),
    ],
)
def test_what_is_not_sure_is_asked(folder, first, second, expected):
    store(folder, first)
    assert changes(folder, second) == expected


def test_the_same_file_finds_pupils_after_renames_and_a_merge(folder):
    before = store(folder, AUTUMN)
    save_pupil(folder, replace(before["Inès"], name="Nénès", level="cp"))
    merge_pupils(folder, before["Eva"].id, before["Jade"].id)
    with editing_pupils(folder) as pupils:
        pupils |= {
            p.id: replace(p, class_name="Loups") for p in pupils.values() if p.class_name == "A"
        }
    assert changes(folder, AUTUMN) == ["same"] * 5
    after = store(folder, AUTUMN + "ROY;Tom;CE1;A")
    assert (after["Tom"].class_name, after["Nénès"].level, len(after)) == ("Loups", "cp", 5)


def test_next_years_list_finds_those_who_moved_up_and_not_those_who_took_their_place(folder):
    jade = store(folder, "MOREL;Jade;CE1;CE1")["Jade"]
    save_pupil(folder, moved_up(jade, "ce2", "CE2"))
    store(folder, "SIMON;Jade;CE1;CE1\nMOREL;Jade;CE2;CE2")
    assert {(p.id == jade.id, p.class_name) for p in all_pupils(folder)} == {
        (True, "CE2"),
        (False, "CE1"),
    }


def test_a_child_of_the_same_full_name_in_another_class_of_the_file_is_not_moved(folder):
    store(folder, "ROY;Léa;CE1;A")
    whole = entries("ROY;Léa;CE1;A\nROY;Léa;CE1;B")
    found = plan_import(in_class(whole, "B"), all_pupils(folder), "fr", whole_list=whole)
    assert (found.children[0].changes, found.unlisted) == (["new"], [])


def test_the_command_refuses_a_doubt_by_name_and_changes_only_with_update(yams, folder, tmp_path):
    store(folder, AUTUMN)
    before, command = all_pupils(folder), ("pupil", "import", tmp_path / "l", "--data", folder.root)
    (tmp_path / "l").write_bytes((HEADER + WINTER).encode())
    assert "Yannis ROCHE ↔ Yanis" in yams.error(*command, "--update")
    (tmp_path / "l").write_bytes((HEADER + "FAURE;Inès;CE2;A\nGIRARD;Hugo;CE2;A").encode())
    assert yams.json(*command)["changes"] == [["level_changed"], ["moved"]]
    assert all_pupils(folder) == before
    assert len(yams.json(*command, "--update")["no_longer_listed"]) == 3
    assert {p.name: (p.level, p.class_name) for p in all_pupils(folder) if p not in before} == {
        "Inès": ("ce2", "A"),
        "Hugo": ("ce2", "A"),
    }


def test_the_later_of_two_namesakes_gets_the_number(folder):
    first, other = (add_pupil(folder, Pupil("", "Léa", name)) for name in "AB")
    assert add_pupil(folder, Pupil("", "léa", "A")).name == "léa 2"
    assert save_pupil(folder, replace(other, class_name="A")).name == "Léa 3"
    assert all_pupils(folder)[0] == first
    with pytest.raises(YamsError, match="name_in_class"):
        renamed(Pupil("p1", "Tom", "A"), "LÉA", {first.id: first})


def test_a_plan_that_another_import_has_overtaken_adds_nobody(folder):
    late = plan(folder, AUTUMN)
    before = store(folder, AUTUMN)
    with pytest.raises(YamsError, match="changed_meanwhile"):
        carry_out(folder, late)
    assert all_pupils(folder) == list(before.values())


@pytest.mark.parametrize("is_new", [True, False])
def test_two_identical_imports_at_once_add_everyone_once(folder, tmp_path, is_new):
    file = tmp_path / "list.csv"
    file.write_text(HEADER + AUTUMN, "utf-8")
    if not is_new:
        change_settings(folder, language="fr")
    command = [sys.executable, "-c", AT_A_SIGNAL, "pupil", "import", file, "--data", folder.root]
    with (
        Popen(command, stdin=PIPE, stdout=PIPE) as one,
        Popen(command, stdin=PIPE, stdout=PIPE) as other,
    ):
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            process.stdin.close()
        assert (one.wait(60), other.wait(60)) == (0, 0)
    assert [pupil.name for pupil in all_pupils(folder)] == ["Eva", "Hugo", "Inès", "Jade", "Yanis"]
    assert (folder.root / "pupils.csv").read_bytes().count(b"\n") == 1 + 5
    assert not (folder.root / "set-aside").exists()


def test_a_read_only_folder_is_listed_with_each_link(yams, folder, monkeypatch):
    def refuse(*_, **__):
        raise StorageError("error.cannot_save", cause="read-only")

    link = yams.json("pupil", "add", "Léa", "--data", folder.root)["link"]
    toms = link_of(folder, add_pupil(folder, Pupil("", "Tom")).id)
    monkeypatch.setattr(Folder, "writing", refuse)
    listed = yams.json("pupil", "list", "--data", folder.root)["pupils"]
    assert [pupil["link"] for pupil in listed] == [link, toms]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (";Léa;CE1;A\n;Tom;CE1;A", ["in_doubt"] * 2),
        (";Léa;;A\n;Noé;;A", ["in_doubt", "new"]),
        (";Léa;;A\n;Tom;;A\n;Noé;;A", ["same", "same", "new"]),
        ("ROY;Léa;;A", ["same"]),
    ],
)
def test_after_a_new_year_a_first_name_alone_does_not_take_an_older_record(folder, rows, expected):
    for pupil in store(folder, "ROY;Léa;CE1;A\nREY;Tom;CE1;A\nDUC;Eva;CE1;A").values():
        save_pupil(folder, moved_up(pupil, "ce2", "A"))
    assert changes(folder, rows) == expected


def test_a_child_whom_the_file_puts_in_another_class_is_named(folder):
    tom = store(folder, "ROY;Léa;CE1;A\nREY;Tom;CE1;A")["Tom"]
    whole = entries("ROY;Léa;CE1;A\nREY;Tom;CE1;B")
    found = plan_import(whole[:1], all_pupils(folder), "fr", whole_list=whole)
    assert (found.unlisted, found.elsewhere) == ([tom], {tom.id: "B"})


def test_a_corrected_accent_or_hyphen_is_taken_unless_the_teacher_chose_the_name(folder):
    before = store(folder, "ROY;Lea;;A\nDUC;Lea;;A\nREY;Jean Paul;;A\nFAY;Zoe;;A")
    save_pupil(folder, replace(before["Zoe"], name="Zozo"))
    rows = "ROY;Léa;;A\nDUC;Lea;;A\nREY;Jean-Paul;;A\nFAY;Zoé;;A"
    carry_out(folder, plan(folder, rows), update=False)
    assert changes(folder, rows) == ["renamed", "same", "renamed", "same"]
    after = store(folder, rows)
    assert set(after) == {"Léa R.", "Lea D.", "Jean-Paul", "Zozo"}
    assert after["Léa R."].id == before["Lea R."].id


def test_a_class_typed_in_another_way_is_the_same_class_unless_all_of_it_is_renamed(folder):
    lea, tom = (add_pupil(folder, Pupil("", *one)) for one in (("Léa", "Élan A"), ("Tom", "B")))
    assert add_pupil(folder, Pupil("", "Eva", "elan-a")).class_name == "Élan A"
    assert save_pupil(folder, replace(lea, class_name="ÉLAN A")).class_name == "Élan A"
    assert save_pupil(folder, replace(tom, class_name="b")).class_name == "b"


def test_the_teachers_word_on_who_is_who_overrules_a_sure_match(folder):
    before = store(folder, rows := "ROY;Léa;CE1;A\nREY;Tom;CE1;A")
    other = plan(folder, rows, {0: None})
    assert (other.children[0].changes, other.unlisted) == (["new"], [before["Léa"]])
    swapped = plan(folder, rows, {0: before["Tom"].id})
    assert swapped.children[0].pupil.id == before["Tom"].id
    assert swapped.children[1].maybe[0] == before["Léa"]


@pytest.mark.parametrize("rows", ["ROY;Lae;CE1;A", ";Lae;;A", ";Dupont Léa;CE1;A"])
def test_a_line_corrected_in_place_is_the_same_child_in_the_same_list(folder, rows):
    corrections = {0: Correction("Léa", "cp", "B")}
    carry_out(folder, plan_import(entries(rows), [], "fr", corrections=corrections))
    assert changes(folder, rows) == ["same"]
    [pupil] = store(folder, rows).values()
    assert (pupil.name, pupil.level, pupil.class_name) == ("Léa", "cp", "B")
    assert "Dupont" not in str(pupil)
