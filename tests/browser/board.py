"""Plays the board as a child would, by its test ids alone."""

import csv

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import right_answer
from exercises.rewards.doors import EVERY_DOOR
from exercises.yams.scoring import Sheet
from trainer_app.content import shipped_rules
from trainer_app.records.links.kept import keep
from trainer_app.records.links.making import child_link
from trainer_app.records.links.packing import fragment_in, pack, unpack
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import add_pupil
from trainer_app.records.school.rule_sets import playable_rules

TABLET, UPRIGHT, LAPTOP, PHONE = SIZES = [(1024, 768), (768, 1024), (1366, 768), (390, 844)]
SMALL_PHONE, SIDEWAYS = LOW_SIZES = [(360, 560), (844, 390)]

READY = (
    ", ".join(
        f"[data-testid={name}]:not(:disabled)"
        for name in ("question", "roll", "continue", "game-over", "face-1")
    )
    + ", [data-testid^=box-]:not(:disabled)"
)

# A whole game is some 200 taps, which are much quicker from inside the page.
ONE_MOVE = """async (board, testIds) => {
  const root = board.getRootNode(), before = board.dataset.move, end = performance.now() + 20000;
  const until = async (selector) => {
    while (!root.querySelector(selector)) {
      if (performance.now() > end) throw new Error(`No ${selector}`);
      await new Promise((done) => setTimeout(done, 10));
    }
    return root.querySelector(selector);
  };
  for (const id of testIds) (await until(`[data-testid=${id}]:not(:disabled, [inert] *)`)).click();
  await until(`[data-testid=board]:not([data-move="${before}"])`);
}"""

LAYOUT_FAULTS = """(table) => {
  const faults = [];
  const name = (element) => element.dataset.testid ?? element.getAttribute("class") ?? element.localName;
  const scope = table.querySelector(".dialog") ?? table.querySelector("main");
  // The parents' page is made to scroll down, and nothing else is.
  const scrolls = scope.matches(".dialog-family");
  for (const element of [document.documentElement, scope, ...scope.querySelectorAll("*")]) {
    const box = element.getBoundingClientRect();
    if (!box.width || element.closest(".confetti, legend") || element.ownerSVGElement) continue;
    // Beside a written calculation, a long solution scrolls.
    if (element.matches(".in-columns[data-help='3'] .reply, .in-columns[data-help='3'] .reply *")) continue;
    if (element.matches("html, main, .dialog, .card, .reply, .stage, .box-name") &&
        ((!scrolls && element.scrollHeight > element.clientHeight + 4) || element.scrollWidth > element.clientWidth + 1))
      faults.push(`${name(element)} overflows`);
    const isAboveOrBelow = box.bottom > innerHeight + 1 || box.top < -1;
    if (box.right > innerWidth + 1 || box.left < -1 || (isAboveOrBelow && (!scrolls || element === scope)))
      faults.push(`${name(element)} is off the screen`);
    // A written calculation has too many squares for each to be as large as a key.
    const least = element.matches(".square") ? 17.9 : 47.9;
    if (element.matches("button, input, a") && Math.min(box.width, box.height) < least)
      faults.push(`${name(element)} is ${box.width} by ${box.height}`);
  }
  return faults;
}"""


def open_every_door(folder, pupil):
    """A link from a school where the child has played opens them, and adds no answer or star."""
    table = unpack(fragment_in(child_link(folder, pupil, "https://example.org")))
    keep(folder, fragment_in(pack(table | {"doors": EVERY_DOOR.value})))


class Board:
    def __init__(self, page, rules="yams", known=None):
        self.page = page
        self.rules = (known or shipped_rules())[rules]
        self.typed = []

    @classmethod
    def of(cls, pupil, folder, server, page, is_new=False):
        """The home screen has all its buttons, unless the pupil `is_new`."""
        pupil = pupil if pupil.id else add_pupil(folder, pupil)
        if not is_new:
            open_every_door(folder, pupil)
        board = cls(page, pupil.rules_id, playable_rules(folder))
        board.pupil, board.file = pupil, folder.root / "answers" / f"{pupil.id}.csv"
        page.goto(server.url + link_of(folder, pupil.id))
        return board

    def __getitem__(self, test_id):
        return self.page.get_by_test_id(test_id)

    def rows(self):
        with self.file.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, delimiter=";"))

    @property
    def moves(self):
        return int(self["board"].get_attribute("data-move"))

    @property
    def dice(self):
        return tuple(self["die"].evaluate_all("dice => dice.map(die => +die.dataset.face)"))

    @property
    def sheet(self):
        written = self.page.locator("[data-points]").evaluate_all(
            "boxes => boxes.map(box => [box.dataset.testid.slice(4), +box.dataset.points])"
        )
        return Sheet(self.rules, dict(written))

    def start(self):
        self["new-game"].click()
        expect(self["board"]).to_have_attribute("data-move", "0")
        return self

    def move(self, test_id):
        before = self.moves
        self[test_id].click()
        expect(self["board"]).not_to_have_attribute("data-move", str(before))

    def right_answer(self):
        question = self["question"].evaluate("card => ({...card.dataset})")
        return right_answer(question, self.dice, self.sheet.written, self.rules)

    def hurry_through(self, *test_ids):
        self["board"].evaluate(ONE_MOVE, test_ids)

    def keys_for(self, number):
        backwards = self["question"].get_attribute("data-entry") == "right-to-left"
        return [f"key-{digit}" for digit in str(number)[:: -1 if backwards else 1]]

    def answer(self, number):
        for key in self.keys_for(number):
            self[key].click()
        self.move("key-ok")
        self.typed.append(number)

    def tap_in(self, dice):
        for face in dice[:-1]:
            self[f"face-{face}"].click()
        self.move(f"face-{dice[-1]}")

    def phase(self):
        found = []
        while not found:
            self.page.locator(READY).first.wait_for(state="attached")
            found = self.page.locator(READY).evaluate_all(
                "all => all.map(one => one.dataset.testid)"
            )
        for name in ("game-over", "question", "continue"):
            if name in found:
                return name
        return "choose" if any(name.startswith("box-") for name in found) else "roll"

    def best_box(self):
        sheet, dice = self.sheet, self.dice
        return max(sheet.empty_boxes, key=lambda box: sheet.would_score(box, dice)).id

    def play(self, before_answer=lambda: None, before_step=lambda phase: None):
        while (phase := self.phase()) != "game-over":
            before_step(phase)
            if phase == "question":
                before_answer()
                self.typed.append(number := self.right_answer())
                self.hurry_through(*self.keys_for(number), "key-ok")
            else:
                self.hurry_through(f"box-{self.best_box()}" if phase == "choose" else phase)
        return int(self["game-over"].get_attribute("data-total"))

    def controls(self):
        """The test id, or else the label, of each visible control."""
        found = self.page.locator("button, a, input, select, summary").filter(visible=True)
        return found.evaluate_all("all => all.map((one) => one.dataset.testid ?? one.ariaLabel)")

    def layout_faults(self):
        return self.page.locator(".table").evaluate(LAYOUT_FAULTS)

    def faults_at_every_size(self):
        faults, usual = [], self.page.viewport_size
        for width, height in SIZES:
            self.page.set_viewport_size({"width": width, "height": height})
            faults += [f"{width}×{height}: {fault}" for fault in self.layout_faults()]
        self.page.set_viewport_size(usual)
        return faults

    def serious_accessibility_faults(self):
        return [
            (fault["id"], [node["html"] for node in fault["nodes"]])
            for fault in Axe().run(self.page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
