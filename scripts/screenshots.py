"""Take the pictures in `docs/images` from the running app, with simulated pupils."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import Child, Server, launch_chromium, sign_in_teacher
from trainer_app.language.translation import words_in
from trainer_app.printing.worksheets import Order, document_of, unnamed_sheets
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.demo import fill_with_demo
from trainer_app.teacher.menu import path_of

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def board(page: Page, server: Server, folder: Folder) -> None:
    link = link_of(folder, add_pupil(folder, Pupil("", "Démo", picture="fox")).id)
    child = Child(server.port, link)
    child.send("start")
    while len(child.view["sheet"]["written"]) < 3 or child.view["question"]:
        child.move(**child.next_move())
    for _ in range(3):
        fours = [place for place, die in enumerate(child.view["dice"]) if die == 4]
        child.move(do="roll", kept=fours)
    child.move(do="choose", box="fours")
    page.goto(server.url + link)
    page.get_by_test_id("question").wait_for()
    page.screenshot(path=IMAGES / "board.png", animations="disabled")


def dashboards(page: Page, server: Server) -> None:
    sign_in_teacher(page, server.url, "a simulated teacher")
    page.set_viewport_size({"width": 1280, "height": 1000})
    for name in ("overview", "pupil"):
        page.goto(f"{server.url}/{path_of(name)}")
        page.get_by_role("table").last.wait_for()
        page.locator(".marks").last.wait_for()
        page.wait_for_load_state("networkidle")
        page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def main(scratch: Path) -> None:
    sheet = document_of(unnamed_sheets(Order(seed=8), 1), with_key=False)
    (IMAGES / "worksheet.png").write_bytes(sheet.pictures()[0])
    folder = Folder(scratch / "data")
    with sync_playwright() as playwright, Server(folder.root) as server:
        page = launch_chromium(playwright).new_page(viewport={"width": 1024, "height": 768})
        board(page, server, folder)
        demo = Folder(scratch / "demo")
        fill_with_demo(demo, words_in("fr"))
        with Server(demo.root) as other:
            dashboards(page, other)


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
