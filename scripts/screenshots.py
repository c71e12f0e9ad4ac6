"""Take the pictures in `docs/images` from the running app, with simulated pupils.

The README's pictures are in French. Each guide has its own, in a folder named after its language.
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, FloatRect, Page, expect, sync_playwright

from benchmarks.harness import Child, Server, launch_chromium, sign_in_teacher
from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from trainer_app.demo import fill_with_demo, invent_history
from trainer_app.language.translation import Words, languages, words_in
from trainer_app.printing.worksheets import (
    Order,
    document_of,
    remember_printed,
    sheets_for,
    unnamed_sheets,
)
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.teacher.shell.menu import path_of

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
PASSWORD = "a simulated teacher"


def save(picture: bytes, name: str, width: int = 1300) -> None:
    """The child's screens are too colourful for a small PNG, so they are saved as JPEG."""
    image, path = Image.open(BytesIO(picture)).convert("RGB"), IMAGES / name
    image.thumbnail((width, image.height), Image.Resampling.LANCZOS)
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".png":
        image = image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    image.save(path, optimize=True, quality=75)


def photograph(page: Page, name: str, width: int = 800) -> None:
    page.wait_for_timeout(1000)  # Pictures set as backgrounds give no sign of having come.
    save(page.screenshot(animations="disabled"), f"{name}.jpg", width)


def wait_for_drawing(page: Page, last_drawn: str) -> None:
    page.locator(last_drawn).first.wait_for()
    page.locator("[data-test-script-state=notRunning]").wait_for()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0, timeout=30_000)
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)


def crop(page: Page, name: str, first: str, last: str) -> None:
    """Save a teacher's page without its menu, from the element `first` down to `last`."""
    wait_for_drawing(page, last)
    main, top, bottom = (
        page.locator(part).first.bounding_box() for part in ("[data-testid=stMain]", first, last)
    )
    if not (main and top and bottom):
        raise RuntimeError(f"A part of the picture {name} is not on the page.")
    y = max(top["y"] - 8, 0)
    height = bottom["y"] + bottom["height"] + 8 - y
    clip = FloatRect(x=main["x"], y=y, width=main["width"], height=height)
    save(page.screenshot(clip=clip, animations="disabled"), f"{name}.png")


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
    page.set_viewport_size({"width": 1300, "height": 768})
    weak_in_a_table = next(pupil for pupil in all_pupils(folder) if pupil.picture == "bear")
    shots = {
        "today": (path_of("today"), ".st-key-attention"),
        "pupil": (f"{path_of('pupils')}?pupil={weak_in_a_table.id}", "summary:visible"),
    }
    for name, (address, last_drawn) in shots.items():
        page.goto(f"{server.url}/{address}")
        wait_for_drawing(page, f"[data-testid=stMain] {last_drawn}")
        save(page.screenshot(animations="disabled"), f"{name}.png")


def class_list(page: Page, words: Words) -> None:
    """Paste three names into an empty folder, and stop at the preview."""
    animals = (words(f"board.animal.{animal}") for animal in ("fox", "cat", "owl"))
    page.locator("textarea").fill("\n".join(animals))
    page.get_by_role("button", name=words("list.read")).click()
    page.get_by_label(words("list.class_name")).fill(words("demo.class"))
    page.keyboard.press("Enter")
    add = f"button:has-text('{words('list.add', count=3)}')"
    crop(page, f"{words.language}/class-list", "[data-testid=stTextArea]", add)


def marking(page: Page, server: Server, folder: Folder, language: str) -> None:
    remember_printed(folder, sheets_for(folder, all_pupils(folder)[:6], Order(seed=8)))
    page.goto(f"{server.url}/{path_of('work')}?tab=marking")
    page.get_by_test_id("mark-item").nth(3).click()
    crop(page, f"{language}/marking", "h1.yams", "[data-testid=mark-item] >> nth=5")


def new_child(page: Page, server: Server, folder: Folder, words: Words) -> None:
    name = words("board.animal.fox")
    pupil = add_pupil(folder, Pupil("", name, language=words.language, picture="fox"))
    page.set_viewport_size({"width": 860, "height": 520})
    page.goto(server.url + link_of(folder, pupil.id))
    page.get_by_test_id("play-next").wait_for()
    photograph(page, f"{words.language}/home", width=640)


def guide(browser: Browser, folder: Folder, words: Words) -> None:
    language = words.language
    change_settings(folder, language=language)
    with Server(folder.root) as server, browser.new_page(locale=language) as page:
        page.set_viewport_size({"width": 1300, "height": 1400})
        sign_in_teacher(page, server.url, PASSWORD)
        class_list(page, words)
        fill_with_demo(folder, words)
        page.goto(f"{server.url}/{path_of('today')}")
        crop(page, f"{language}/today", "h1.yams", ".st-key-panels")
        page.goto(f"{server.url}/{path_of('reports')}")
        crop(page, f"{language}/grades", "h1.yams", "tbody tr:nth-child(4)")
        if language == "fr":
            dashboards(page, server, folder)
            page.set_viewport_size({"width": 1300, "height": 1400})
        marking(page, server, folder, language)
        new_child(page, server, folder, words)


def main(scratch: Path) -> None:
    sheet = document_of(unnamed_sheets(Order(seed=8), 1), with_key=False)
    save(sheet.pictures()[0], "worksheet.png")
    with sync_playwright() as playwright:
        browser, folder = launch_chromium(playwright), Folder(scratch / "data")
        for language in languages():
            guide(browser, Folder(scratch / language), words_in(language))
        change_settings(folder, simulated=True)
        with Server(folder.root) as server:
            page = browser.new_page(viewport={"width": 1024, "height": 768})
            board(page, server, folder)
            map_and_shop(page, server, folder)


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
