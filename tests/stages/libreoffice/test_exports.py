"""The exports, opened and saved by a real LibreOffice Calc."""

import subprocess
from dataclasses import replace

from tests.trainer_app.reports.exporting import written
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.records.school.pupils import all_pupils, save_pupil
from trainer_app.reports import exports
from trainer_app.spreadsheets.workbooks import read_as_shown

NAMES = ["=1+1", "<b>Léa</b> & _x0041_", "தமிழ்"]
SEMICOLONS_AND_UTF8 = "--infilter=CSV:59,34,76"


def saved_by_calc(scratch, files, *options):
    for name, content in files.items():
        (scratch / name).write_bytes(content)
    command = ["soffice", f"-env:UserInstallation={(scratch / 'profile').as_uri()}", "--headless"]
    command += [*options, "--convert-to", "xlsx", "--outdir", "saved", *files]
    subprocess.run(command, cwd=scratch, check=True, timeout=200)
    return [(scratch / "saved" / name).with_suffix(".xlsx").read_bytes() for name in files]


def test_calc_opens_each_export_and_what_it_saves_reads_back_whole(folder, tmp_path):
    words = words_in("fr")
    fill_with_demo(folder, words, 3, 1200)
    for pupil, name in zip(all_pupils(folder), NAMES, strict=True):
        save_pupil(folder, replace(pupil, name=name))
    pupils = all_pupils(folder)
    tables = {
        "answers.csv": written(exports.write_answers_csv, folder, pupils),
        "list.csv": exports.list_csv(folder, pupils, words),
    }
    workbook = written(exports.write_xlsx, folder, pupils, words)
    [book] = saved_by_calc(tmp_path, {"all.xlsx": workbook})
    answers, names = saved_by_calc(tmp_path, tables, SEMICOLONS_AND_UTF8)

    for saved in (book, names):
        _, *rows = next(iter(read_as_shown(saved, "saved")[0].values()))
        assert {cells[0].removeprefix("'") for _, cells in rows} == set(NAMES)
    stored = {pupil.id: read_answers(folder, pupil.id) for pupil in pupils}
    for saved in (book, answers):
        assert {one.sender: list(one.rows) for one in read_deliveries(saved, "saved")} == stored
