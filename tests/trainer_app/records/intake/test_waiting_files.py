from tests.trainer_app.records.playing import Table
from tests.trainer_app.records.upkeep.traces import traces_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.work import entries_of
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.waiting_files import add_waiting, receive_file, waiting_files
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.opening import open_folder


def senders(folder):
    return [delivery.sender for delivery in waiting_files(folder).values()]


def test_a_file_sent_twice_waits_once_through_a_restart_and_is_added_once(folder, tmp_path):
    device = Folder(tmp_path / "home")
    home = Table(device, add_pupil(device, Pupil("", "Léa")))
    home.finish()
    lea, tom = (add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom"))
    for _ in range(2):
        assert receive_file(folder, hand_in_file(device, home.pupil), "léa.txt") == []
    folder.close()

    folder = open_folder(folder.root)

    [(key, delivery)] = waiting_files(folder).items()
    assert (delivery.file, delivery.name) == ("léa.txt", "Léa")
    assert [add_waiting(folder, key, one) for one in (lea, tom)] == [(len(home.stored), 0), (0, 0)]
    assert read_answers(folder, lea) == [row._replace(pupil=lea) for row in home.stored]
    assert (entries_of(folder, lea), senders(folder)) == (entries_of(device, home.pupil.id), [])


def test_an_erasure_drops_the_files_sent_under_any_of_the_pupils_ids_and_no_other(folder):
    lea, twin, tom = (add_pupil(folder, Pupil("", name)) for name in ("Léa", "Lea B", "Tom"))
    pupils = [lea, twin, tom, Pupil("pzoe", "Zoé")]
    files = [hand_in_file(folder, pupil) for pupil in pupils]
    for raw in files:
        receive_file(folder, raw, "sent.txt")
    merge_pupils(folder, lea.id, twin.id)
    assert senders(folder) == [pupil.id for pupil in pupils]
    erase_pupils(folder, [lea.id])
    [refusal] = receive_file(folder, files[1], "again.txt")
    assert (refusal.key, senders(folder)) == ("error.erased_sender", [tom.id, "pzoe"])
    assert traces_in(folder, ["Léa", "Lea B", lea.id, twin.id]) == []
