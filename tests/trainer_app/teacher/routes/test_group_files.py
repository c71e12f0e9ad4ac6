import io

from pypdf import PdfReader

from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.school.groups import add_group
from trainer_app.records.school.pupils import all_pupils
from trainer_app.teacher.routes.group_files import groups_csv, groups_pdf


def test_groups_by_need_and_the_teachers_own_print_and_export_as_text(folder):
    words = words_in("en")
    fill_with_demo(folder, words, 3, 200)
    pupils = all_pupils(folder)
    add_group(folder, "=1+1", [pupils[0].id])
    table = groups_csv(folder, pupils, words).decode()
    [page] = PdfReader(io.BytesIO(groups_pdf(folder, pupils, words))).pages
    assert f"\r\n'=1+1;{pupils[0].name};Level 2;" in table
    assert ";Dog 1 (simulated);Level 2;carry forgotten (" in table
    for text in ("=1+1", "Dog 1 (simulated)", "Activity (15 min)"):
        assert text in page.extract_text()
