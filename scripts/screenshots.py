"""Take the pictures in `docs/images` from the running app, with simulated pupils."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.harness import Child, Server, launch_chromium, sign_in_teacher
from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from trainer_app.demo import fill_with_demo, invent_history
from trainer_app.language.translation import words_in
from trainer_app.printing.worksheets import Order, document_of, unnamed_sheets
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.teacher.shell.menu import path_of

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def photograph(page: Page, name: str) -> None:
    """The child's screens are too colourful for a small PNG."""
    page.wait_for_timeout(1000)  # Pictures set as backgrounds give no sign of having come.
    page.screenshot(path=IMAGES / f"{name}.jpg", quality=80, animations="disabled")


def at_four_sixes(server: Server, folder: Folder) -> str:
    """The link of a child who is asked 6 × 4. Dice are never bent, so it takes a few games."""
    while True:
        pupil = add_pupil(folder, Pupil("", "Démo", picture="fox"))
        link = link_of(folder, pupil.id)
        child = Child(server.port, link)
        child.send("start")
        for face, box in ((2, "twos"), (3, "threes"), (4, "fours"), (6, "sixes")):
            while child.view["question"] or child.view["confirmsZero"]:
                child.move(**child.next_move())
            for _ in range(3):
                kept = [place for place, die in enumerate(child.view["dice"]) if die == face]
                child.move(do="roll", kept=kept)
            child.move(do="choose", box=box)
        if child.view["dice"].count(6) == 4:
            return link
        erase_pupils(folder, {pupil.id})


def board(page: Page, server: Server, folder: Folder) -> None:
    page.goto(server.url + at_four_sixes(server, folder))
    page.get_by_test_id("question").wait_for()
    photograph(page, "board")


def map_and_shop(page: Page, server: Server, folder: Folder) -> None:
    pupil = add_pupil(folder, Pupil("", "Démo", picture="cat"))
    invent_history(folder, pupil, SimulatedPupil(Stream("pictures")), answers=80, stages=2)
    link = link_of(folder, pupil.id)
    Child(server.port, link).send("shop", buy="pirate_hat")
    for name, way, last_drawn in (("map", "journey", "play-stage"), ("shop", "shop", "jar")):
        page.goto(server.url + link)
        page.get_by_test_id(way).click()
        page.get_by_test_id(last_drawn).wait_for()
        photograph(page, name)


def dashboards(page: Page, server: Server, folder: Folder) -> None:
    sign_in_teacher(page, server.url, "a simulated teacher")
    page.set_viewport_size({"width": 1366, "height": 768})
    weak_in_a_table = next(pupil for pupil in all_pupils(folder) if pupil.picture == "bear")
    shots = {
        "today": (path_of("today"), ".st-key-attention li"),
        "pupil": (f"{path_of('pupils')}?pupil={weak_in_a_table.id}", ".marks"),
    }
    for name, (address, last_drawn) in shots.items():
        page.goto(f"{server.url}/{address}")
        page.locator(last_drawn).first.wait_for()
        page.locator("[data-test-script-state=notRunning]").wait_for()
        page.get_by_role("combobox").first.wait_for()
        expect(page.get_by_test_id("stSkeleton")).to_have_count(0, timeout=30_000)
        page.wait_for_load_state("networkidle")
        page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def main(scratch: Path) -> None:
    sheet = document_of(unnamed_sheets(Order(seed=8), 1), with_key=False)
    (IMAGES / "worksheet.png").write_bytes(sheet.pictures()[0])
    folder = Folder(scratch / "data")
    with sync_playwright() as playwright, Server(folder.root) as server:
        page = launch_chromium(playwright).new_page(viewport={"width": 1024, "height": 768})
        board(page, server, folder)
        map_and_shop(page, server, folder)
        demo = Folder(scratch / "demo")
        fill_with_demo(demo, words_in("fr"))
        with Server(demo.root) as other:
            dashboards(page, other, demo)


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
