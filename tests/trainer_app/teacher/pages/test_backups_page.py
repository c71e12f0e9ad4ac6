import time

import pytest

from benchmarks.harness import Server
from tests.trainer_app.records.playing import Table
from tests.trainer_app.teacher.using import choose, control, opened, press, shown, tick
from trainer_app.records.answers.history import count_answers
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, store_pupils
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.kept_backups import keep_daily_backup, kept_backups

pytestmark = pytest.mark.usefixtures("signed_in")


def picked(folder, backup=" à "):
    return choose(opened(folder, "settings", tab="backups"), "automatique", backup)


def names(folder):
    return [pupil.name for pupil in all_pupils(folder)]


def test_the_served_app_keeps_a_backup_that_the_page_shows_and_then_restores(folder):
    lea = add_pupil(folder, Pupil("", "Léa", "CE1 A"))
    with Server(folder.root):
        deadline = time.monotonic() + 20
        while not kept_backups(folder) and time.monotonic() < deadline:
            time.sleep(0.05)
    add_pupil(folder, Pupil("", "Tom", "CE1 A"))
    page = picked(folder)
    assert "CE1 A\u00a0:</b> Léa" in shown(page)
    assert "quittera la liste\u00a0: Tom." in shown(page)
    assert len(all_pupils(folder)) == 2
    press(tick(page, "remplacées"), "Restaurer")
    assert (list(page.exception), all_pupils(folder)) == ([], [lea])


def test_a_tick_does_not_cover_a_pupil_who_was_added_in_another_tab(folder, table):
    keep_daily_backup(folder)
    page = tick(picked(folder), "remplacées")
    add_pupil(folder, Pupil("", "Tom"))
    assert "quittera la liste\u00a0: Tom." in shown(press(page, "Restaurer"))
    assert names(folder) == ["Léa", "Tom"]


def test_a_conflicted_copy_is_added_without_its_erased_pupil_and_then_set_aside(folder, table):
    laptop = Scratch()
    zoe = Table(laptop, add_pupil(laptop, Pupil("", "Zoé")))
    zoe.answer(2)
    gone = add_pupil(folder, Pupil("", "Tom"))
    store_pupils(laptop, [gone])
    erase_pupils(folder, [gone.id])
    copy = folder.root / "yams (conflit).sqlite3"
    copy.write_bytes(laptop.serialized())

    page = picked(folder, copy.name)
    assert "une seconde copie" in shown(page)
    assert control(page.button, "Ajouter ce qui manque").disabled
    assert "ne revient pas\u00a0: Tom." in shown(tick(page, "Rien n’est supprimé"))
    assert "quittera" not in shown(page)
    assert "Réponses ajoutées\u00a0: 2." in shown(press(page, "Ajouter ce qui manque"))
    assert (names(folder), count_answers(folder, zoe.pupil.id)) == (["Léa", "Zoé"], 2)
    assert (copy.exists(), len(list(folder.root.glob("set-aside/*.sqlite3")))) == (False, 1)
    assert "une seconde copie" not in shown(page)


def test_a_tick_for_adding_does_not_hold_for_replacing(folder, table):
    keep_daily_backup(folder)
    page = picked(folder)
    page.radio[0].set_value(True).run()
    tick(page, "Rien n’est supprimé").radio[0].set_value(False).run()
    assert control(page.button, "Restaurer").disabled
