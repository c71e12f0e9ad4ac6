import re
from itertools import pairwise

from playwright.sync_api import expect

from exercises.yams.rule_texts import box_name
from exercises.yams.scoring import Sheet
from tests.browser.board import PHONE
from tests.stages.child.screen_reader import ScreenReader
from trainer_app.content import shipped_rules
from trainer_app.language.translation import words_in
from trainer_app.records.school.pupils import Pupil, add_pupil

RULES = shipped_rules()["yams-mini"]
NAMES = {box.id: words_in("en").of(box_name(box)) for box in RULES.boxes}
DICE = re.compile(r"^Dice: (.*)")
PRAISE = re.compile("Well done|That’s right|Great|You got it")
COLUMNS = re.compile(r"Written calculation: ([\d +]+)\.")
ONWARDS = re.compile(
    r"(?P<turn>^Your turn!)|(?P<end>Your best|A new best)|(?P<asked>.*(\?|Written calculation).*)"
)


def digits_for(reader, question):
    """A sum in columns is worked out from what was heard. For the rest, the help is asked."""
    if columns := COLUMNS.search(question):
        return str(sum(map(int, columns[1].split("+"))))[::-1]
    for step in (".", ".", r"type (\d+)"):
        reader.read_up_to = len(reader.heard)
        reader.tab_to("Help")
        reader.press("Enter")
        found = reader.hear(re.compile(step))
    return found[1]


def test_a_whole_game_is_played_by_keys_and_by_ear(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa", level="ce1", language="en", rules=RULES.id))
    page = new_page(PHONE)
    page.goto(f"{server.url}/play")
    page.get_by_role("button", name="Léa").wait_for()
    reader, written = ScreenReader(page), {}
    reader.tab_to("Léa")
    reader.press("Enter")
    reader.hear(re.compile("Hello, Léa"))
    assert reader.focus[1].startswith("Play Stage 1")
    reader.tab_to("A game of Yams")
    reader.press("Enter")

    def roll():
        reader.tab_to("Roll")
        reader.press("Enter")
        return tuple(map(int, reader.hear(DICE)[1].split(",")))

    while not (found := reader.hear(ONWARDS))["end"]:
        if found["asked"]:
            reader.press(*digits_for(reader, found["asked"]), "Enter")
            reader.hear(PRAISE)
            continue
        dice, sheet = roll(), Sheet(RULES, dict(written))
        if not written:
            reader.press("1")
            reader.hear(re.compile(f"^You keep: {dice[0]}$"))
            for _ in range(2):
                page.get_by_role("button", name="Roll", disabled=False).wait_for()
                reader.press("r")
                dice = tuple(map(int, reader.hear(DICE)[1].split(",")))
            reader.hear(re.compile("Choose a box"))
            assert reader.focus == ("region", "Score sheet")
        box = max(sheet.empty_boxes, key=lambda box: sheet.would_score(box, dice))
        points = written[box.id] = sheet.would_score(box, dice)
        reader.tab_to(f"{NAMES[box.id]}: empty")
        reader.press("Enter")
        question = reader.hear(re.compile(r"\?"))
        assert reader.focus == ("region", "Question"), question
        if len(written) == 1:
            for _ in range(2):
                reader.press("9", "9", "Enter")
                reader.hear(re.compile("It isn’t 99"))
        reader.press(*str(points), "Enter")
        reader.hear(PRAISE)
        if reader.hear(re.compile(f"^{NAMES[box.id]}: (\\d+) point"))[1] != str(points):
            raise AssertionError(reader.heard[-5:])

    assert f"{Sheet(RULES, written).total} points" in found.string
    assert any(map(COLUMNS.search, reader.heard))
    assert [line for line, after in pairwise(reader.heard) if line == after] == []
    assert sum(line.startswith("Dice: ") for line in reader.heard) == len(RULES.boxes) + 2
    assert reader.focus[1].startswith("Play Stage 1")
    reader.tab_to("Play again")
    reader.press("Enter")
    reader.hear(re.compile("^Your turn!"))
    assert reader.focus[1].startswith("Roll")
    reader.tab_to("Home")
    reader.press("Enter")
    expect(page.get_by_role("dialog", name="Pause")).to_be_focused()
    reader.press("Escape")
    expect(page.get_by_role("button", name="Home")).to_be_focused()
