from trainer_app.records.intake.hand_in_file import Delivery
from trainer_app.records.intake.waiting_files import waiting_files
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.erasing import erase_pupils, merge_pupils


def test_an_erasure_drops_the_files_sent_under_any_of_the_pupils_ids_and_no_other(folder):
    lea, twin, tom = (add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Lea B", "Tom"))
    files = [Delivery("sent.json", sender, "", []) for sender in (lea, twin, tom, "pzoe")]
    waiting_files(folder).deliveries, waiting_files(folder).uploaded = files[:], files[:]
    merge_pupils(folder, lea, twin)
    assert waiting_files(folder).deliveries == files
    erase_pupils(folder, [lea])
    assert waiting_files(folder).deliveries == waiting_files(folder).uploaded == files[2:]
