import json
import re

import pytest

from exercises.play.moves import Answer
from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.records.playing import Table
from tests.trainer_app.reports.exporting import written
from trainer_app.content import DATA
from trainer_app.records.school.pupils import all_pupils, get_pupil
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.exports import write_answers_csv


def test_the_version_is_printed(yams):
    code, out, _ = yams.run("--version")
    assert code == 0
    assert re.fullmatch(r"yams \d+\.\d+\.\d+\n", out)


def test_score_gives_the_empty_boxes_of_each_hand(yams):
    first, second = yams.json(
        "score", "--rules", "yam", "--written", "high=20,ones=0", "4,4,4,4,4", "1 1 2 2 2"
    )
    assert (first["dice"], first["scores"]["low"], first["scores"]["yam"]) == ([4] * 5, 0, 60)
    assert (second["scores"]["low"], second["scores"]["full_house"]) == (8, 28)
    assert not {"high", "ones"} & set(first["scores"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file_is_read_as_any_editor_saves_it(yams, tmp_path, encoding):
    text = "# Règles\n" + (DATA / "rules/yams.toml").read_text().replace("= 25", "= 30")
    (tmp_path / "mine.toml").write_text(text, encoding, newline="\r\n")
    assert (
        yams.json("score", "--rules", tmp_path / "mine.toml", "2,2,3,3,3")[0]["scores"][
            "full_house"
        ]
        == 30
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score 1,2,3,4", "5 dice, not 4"),
        ("score 1,2,3,4,7", "face 7"),
        ("score 1,2,x,4,5", "1,2,x,4,5"),
        ("score 1,2,3,4,5 --rules poker", "poker"),
        ("score 1,2,3,4,5 --rules gone.toml", "gone.toml"),
        ("score 1,2,3,4,5 --written low=20", "no box “low”"),
        ("score 1,2,3,4,5 --written twos=3", "No hand gives 3"),
        ("score 1,2,3,4,5 --written twos", "“twos”"),
        ("score 1,2,3,4 --lang fr", "il faut 5 dés"),
        ("score", "DICE"),
        ("pupil add Tom --level ce9 --data {}", "ce9"),
        (f"pupil add {'x' * 41} --data {{}}", "40 letters"),
        ("check --data {}", "no folder"),
        ("serve --port 70000 --data {}", "70000"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(yams, folder, arguments, cause):
    assert cause in yams.error(*(word.format(folder.root) for word in arguments.split()))
    assert not folder.root.exists()


def test_a_folder_that_cannot_be_written_is_named_as_such(yams, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot" in yams.error("pupil", "add", "Tom", "--data", tmp_path / "file")


def test_report_counts_first_tries_and_a_changed_log_is_told_once_and_changes_none(yams, folder):
    added = yams.json(
        "pupil", "add", "Léa", "--level", "CE2", "--class", "B", "--data", folder.root
    )
    table = Table(folder, get_pupil(folder, added["id"]))
    while not table.journal.state.asking:
        table.play()
    table.play(Answer(999))
    table.answer(3)
    counts = {"id": added["id"], "name": "Léa", "questions": 3, "right_first_try": 2}
    counts |= {"unaided": 2, "counted": 3, "successes": 2, "helped": 0, "repeats": 0, "guesses": 0}
    jar = Sitting(folder, table.pupil).send("shop")["purse"]["stars"]
    counts |= {"stars": jar, "stages": 0, "things": [], "needs": []}
    topics = yams.json("topics", "--level", "ce2")["topics"][1:]
    counts["topics"] = {topic["id"]: "unseen" for topic in topics}
    assert yams.json("report", "--data", folder.root) == {"pupils": [counts]}
    assert yams.json("check", "--data", folder.root) == {"problems": []}

    table.file.write_bytes(table.file.read_bytes() + b"oops\r\n")
    for is_told in (True, False):
        code, out, err = yams.run("report", "--data", folder.root, "--json")
        assert (code, json.loads(out)) == (0, {"pupils": [counts]})
        assert (f"{added['id']}.csv was changed outside Yams" in err) is is_told
    assert yams.json("check", "--data", folder.root) == {"problems": []}


def test_another_folders_class_export_is_sent_to_the_page_that_can_match_it(yams, tmp_path):
    other, here, file = Folder(tmp_path / "other"), tmp_path / "here", tmp_path / "class.csv"
    yams.json("demo", "--pupils", 2, "--answers", 10, "--data", other.root)
    file.write_bytes(written(write_answers_csv, other, all_pupils(other)))
    yams.json("pupil", "add", "Léa", "--data", here)
    code, _, error = yams.run("merge", file, "--data", here, "--lang", "en")
    assert (code, "Families’ files" in error, "--pupil" in error) == (1, True, False)


@pytest.mark.parametrize(("chosen", "kept"), [(None, "de"), ("en", "en")])
def test_a_new_folder_takes_the_demos_language_unless_one_was_chosen(yams, folder, chosen, kept):
    if chosen:
        change_settings(folder, language=chosen)
    yams.json("demo", "--pupils", 1, "--answers", 0, "--lang", "de", "--data", folder.root)
    assert read_settings(folder).language == kept
