import pytest

from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.travelling import finish
from tests.trainer_app.records.playing import Table, logged
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder


def shopper(folder):
    """Has passed a stage, played the day's game and bought one thing."""
    child = Sitting(folder, add_pupil(folder, Pupil("", "Léa")))
    for action in ("stage", "daily"):
        child.send(action)
        finish(child)
    thing = next(one for one in child.send("shop")["offer"] if one["isAffordable"])
    child.send("shop", buy=thing["id"])
    return child


def on_screen(child):
    shop, lands = child.send("shop"), child.send("journey")["lands"]
    return {
        "stars": shop["purse"]["stars"],
        "stages": sum(stage["crowns"] > 0 for land in lands for stage in land["stages"]),
        "things": [thing["id"] for thing in shop["owned"]],
    }


def reported(yams, folder):
    [pupil] = yams.json("report", "--data", folder.root)["pupils"]
    return {key: pupil[key] for key in ("stars", "stages", "things")}


def test_report_gives_the_stars_stages_and_things_of_the_childs_screens(yams, folder):
    seen = on_screen(shopper(folder))
    assert (seen["stars"] > 0, seen["stages"], len(seen["things"])) == (True, 1, 1)
    assert reported(yams, folder) == seen


def test_a_merge_waits_for_yes_and_gives_what_it_promised(yams, folder):
    kept, double = shopper(folder), shopper(folder)
    answers, command = len(kept.rows + double.rows), ("pupil", "merge", "--data", folder.root)
    promise = yams.error(*command, kept.pupil.id, double.pupil.id)
    assert (f"gets {len(double.rows)} answers" in promise, "--yes" in promise) == (True, True)
    assert len(all_pupils(folder)) == 2
    result = yams.json(*command, kept.pupil.id, double.pupil.id, "--yes")
    assert result == {"kept": kept.pupil.id, "merged": double.pupil.id}
    assert len(logged(folder, kept.pupil.id)) == answers
    assert reported(yams, folder) == on_screen(kept)
    assert f"holds {on_screen(kept)['stars']} stars" in promise
    yams.error(*command, kept.pupil.id, double.pupil.id, "--yes")


def test_an_exported_pupil_is_taken_in_whole_by_another_school(yams, folder, tmp_path):
    child, file, other = shopper(folder), tmp_path / "léa.json", Folder(tmp_path / "other")
    Table(folder, add_pupil(folder, Pupil("", "Tom"))).answer(2)
    yams.json("pupil", "export", child.pupil.id, "-o", file, "--data", folder.root)
    newcomer = add_pupil(other, Pupil("", "Léa"))
    result = yams.json("merge", file, "--pupil", newcomer.id, "--data", other.root)
    assert result == {"added": len(child.rows), "already_there": 0}
    assert reported(yams, other) == on_screen(child)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("merge {id}", "OTHER"),
        ("merge {id} nobody --yes", "nobody"),
        ("merge nobody {id} --yes", "nobody"),
        ("merge {id} {id}", "two different"),
        ("export {id}", "--output"),
        ("export nobody -o {here}/file.json", "nobody"),
        ("export {id} -o {here}/nowhere/file.json", "does not exist"),
        ("export {id} -o {here}/data/yams.sqlite3", "protected"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(yams, folder, table, tmp_path, arguments, cause):
    words = [word.format(id=table.pupil.id, here=tmp_path) for word in arguments.split()]
    assert cause in yams.error("pupil", *words, "--data", folder.root)
    assert (all_pupils(folder), list(tmp_path.iterdir())) == ([table.pupil], [folder.root])
