"""The time from a click to the changed page, measured inside the browser."""

import sys
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect

from benchmarks.harness import Process, free_port, right_answer
from trainer_app.content import shipped_rules

_TIMED_CLICK = """(control) => new Promise((resolve) => {
  const root = control.getRootNode();
  const read = () => root === document
    ? document.body.textContent.match(/taps \\d+/)[0]
    : root.querySelector("[data-testid=board]").dataset.move;
  const before = read();
  const observer = new MutationObserver(() => {
    if (read() === before) return;
    observer.disconnect();
    resolve(performance.now() - start);
  });
  observer.observe(root, {subtree: true, childList: true, characterData: true, attributes: true});
  const start = performance.now();
  control.click();
})"""
# A child looks before tapping. Both pages get the same rest, long enough for the dice to settle.
_REST_MS = 650


def timed_click(control: Locator) -> float:
    expect(control).to_be_enabled()
    control.page.wait_for_timeout(_REST_MS)
    return float(control.evaluate(_TIMED_CLICK))


def plain_button(scratch: Path) -> Process:
    """On default settings, but for what would reach beyond this computer."""
    port, script = free_port(), str(Path(__file__).with_name("plain_button.py"))
    options = f"--server.address 127.0.0.1 --server.port {port} --server.headless true"
    options += " --browser.gatherUsageStats false"
    command = [sys.executable, "-m", "streamlit", "run", script, *options.split()]
    return Process(command, port, scratch / "button.log")


def button_taps(browser: Browser, scratch: Path, taps: int) -> list[float]:
    with plain_button(scratch) as app:
        page = browser.new_page()
        page.goto(app.url)
        page.get_by_text("taps 0").wait_for()
        times = [timed_click(page.get_by_role("button", name="Tap")) for _ in range(taps + 3)]
        page.close()
    return times[3:]


def board_taps(page: Page, taps: int) -> list[float]:
    """Rolls, boxes and answers of a game of `yams`, from the page that a pupil's link opens."""
    control, rules = page.get_by_test_id, shipped_rules()["yams"]
    boxes, times = "[data-testid^=box-]:enabled", list[float]()
    ready = f"{boxes}, " + ", ".join(
        f"[data-testid={name}]:not(:disabled)"
        for name in ("question", "continue", "roll", "new-game")
    )
    while len(times) < taps:
        page.locator(ready).first.wait_for()
        if control("new-game").count():
            control("new-game").click()
            control("roll").wait_for()
        elif control("question").count():
            question = control("question").evaluate("card => ({...card.dataset})")
            dice = control("die").evaluate_all("all => all.map(die => +die.dataset.face)")
            written = page.locator("[data-points]").evaluate_all(
                "all => all.map(box => [box.dataset.testid.slice(4), +box.dataset.points])"
            )
            digits = str(right_answer(question, dice, dict(written), rules))
            page.keyboard.type(digits[::-1] if "entry" in question else digits)
            times.append(timed_click(control("key-ok")))
        elif control("continue").count():
            times.append(timed_click(control("continue")))
        else:
            box = page.locator(boxes)
            times.append(timed_click(box.first if box.count() else control("roll")))
    return times
