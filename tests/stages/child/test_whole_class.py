from playwright.sync_api import expect

from tests.browser.board import TABLET, UPRIGHT, Board
from trainer_app.records.school.pupils import Pupil, add_pupil, editing_pupils, enrol

NAMES = [
    *(f"Marie-Charlotte {start}." for start in ("La", "Le", "Li")),
    "Maximilian-Alexander Wolfgang Friedrich",
    "Ratnasingamanantharajah",
    *(f"Jean-Baptiste {letter}." for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"),
]
# A tablet's browser takes some of its height.
SIZES = [TABLET, UPRIGHT, (1024, 680), (768, 930), (1280, 680), (600, 900)]
PLACES = "tiles => tiles.map(tile => [tile.textContent, tile.offsetLeft, tile.offsetTop])"


def opened(new_page, server, folder, names):
    with editing_pupils(folder) as pupils:
        enrol(pupils, [Pupil("", name, "A") for name in names] + [Pupil("", "Tom", "B")])
    page = new_page()
    page.clock.install()
    page.goto(f"{server.url}/play")
    expect(page.get_by_role("button", name=names[0])).to_be_visible()
    return page


def let_time_pass(page, seconds=10):
    """The page's clock runs ahead, and the server has a moment to reply at each step."""
    for _ in range(seconds):
        page.clock.run_for(1000)
        page.wait_for_timeout(50)


def test_thirty_fit_a_tablet_and_a_newcomer_moves_nobody(new_page, server, folder):
    page = opened(new_page, server, folder, NAMES)
    for width, height in reversed(SIZES):
        page.set_viewport_size({"width": width, "height": height})
        assert Board(page).layout_faults() == [], (width, height)
    tiles = page.locator("[data-testid^=pupil-]")
    before = tiles.evaluate_all(PLACES)
    add_pupil(folder, Pupil("", "Aaron", "A"))
    let_time_pass(page)
    expect(tiles).to_have_count(len(NAMES) + 1)
    assert tiles.evaluate_all(PLACES)[:-1] == before


def test_a_newcomer_waits_for_a_finger_and_for_a_dialog(new_page, server, folder):
    page = opened(new_page, server, folder, ["Léa"])
    page.get_by_test_id("add-player").hover()
    page.mouse.down()
    newcomer = page.get_by_test_id(f"pupil-{add_pupil(folder, Pupil('', 'Aaron', 'A')).id}")
    let_time_pass(page)
    expect(newcomer).to_have_count(0)
    page.mouse.up()
    page.get_by_role("textbox").fill("Zo")
    let_time_pass(page)
    expect(newcomer).to_have_count(0)
    expect(page.get_by_role("textbox")).to_have_value("Zo")
    page.keyboard.press("Escape")
    let_time_pass(page)
    expect(newcomer).to_be_enabled()
