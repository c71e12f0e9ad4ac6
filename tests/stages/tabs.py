"""One tab of Chromium, WebKit or Firefox, behind the same few calls.

WebKitGTK is Safari's engine in a current version. It is not an iPad.
"""

import base64
import json
import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException, WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.harness import right_answer
from exercises.yams.scoring import Sheet
from tests.stages.bidi import started_firefox

PATIENCE_S = 200

# `all` and `until` look inside shadow roots too.
IN_PAGE = """async (argument) => {
  const within = (root, selector) => [...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap((one) => one.shadowRoot ? within(one.shadowRoot, selector) : [])];
  const all = (selector) => within(document, selector);
  const until = async (selector, text = "") => {
    for (const end = performance.now() + %d; performance.now() < end; ) {
      const found = all(selector).find((one) => one.textContent.includes(text));
      if (found) return found;
      await new Promise((done) => setTimeout(done, 25));
    }
    throw new Error(`No ${selector} with "${text}" in: ${all("body, main").map((one) => one.innerText)}`);
  };
  const usable = (id) => until(`[data-testid=${id}]:not(:disabled, [inert] *)`);
  %s
}"""

SCREEN = """
await until(["question", "roll", "continue", "game-over"].map((id) => `[data-testid=${id}]:not(:disabled)`) + ", [data-testid^=box-]:not(:disabled)");
return {
  usable: all("[data-testid]:not(:disabled)").map((one) => one.dataset.testid),
  question: { ...all("[data-testid=question]")[0]?.dataset },
  dice: all("[data-testid=die]").map((die) => +die.dataset.face),
  written: Object.fromEntries(all("[data-points]").map((box) => [box.dataset.testid.slice(4), +box.dataset.points])),
};"""

ONE_MOVE = """
const before = (await until("[data-testid=board]")).dataset.move;
for (const id of argument) (await usable(id)).click();
await until(`[data-testid=board]:not([data-move="${before}"])`);"""

ONCE_RESIZED = """
const frame = () => new Promise(requestAnimationFrame);
for (let left = 200; left > 0 && innerHeight !== argument; left--) await frame();
await frame();
await frame();"""

# The board's pauses are for children.
HURRY = "window.yamsLongestPauseMs = 30;"

# WebDriver reaches neither a share sheet nor a download, so this stands for an iPad's sheet.
SHARE_SHEET = """
navigator.canShare = () => true;
window.shared = new Promise((done) => (navigator.share = async (data) => done(data)));"""


class Tab:
    def run(self, script, argument=None):
        return self.evaluate(IN_PAGE % (PATIENCE_S * 500, script), argument)

    def shows(self, text, selector="body"):
        self.run("await until(...argument);", [selector, text])

    def arrives_at(self, path):
        """Scripts fail while one page gives way to the next."""
        WebDriverWait(self, PATIENCE_S, 0.1, [Exception]).until(
            lambda tab: tab.run("return location.pathname;") == path
        )

    def press(self, text):
        """A button of the teacher's pages, once they have settled."""
        self.shows("", "[data-test-script-state=notRunning]")
        self.run("(await until('button:not(:disabled)', argument)).click();", text)

    def tap(self, test_id):
        self.run("(await usable(argument)).scrollIntoView({ block: 'nearest' });", test_id)
        self.click(f"[data-testid={test_id}]")

    def hand_in(self, directory):
        """The notice that follows moves the buttons, so a tap made before it could miss."""
        file = self._take_file(directory)
        self.shows("Le fichier", "[data-testid=notice]")
        return file

    def play(self, rules):
        """To the end, with a wrong first answer. Returns the numbers typed."""
        self.run(HURRY)
        typed = []
        while "game-over" not in (screen := self.run(SCREEN))["usable"]:
            question, dice, written = screen["question"], tuple(screen["dice"]), screen["written"]
            if question:
                typed.append(right_answer(question, dice, written, rules) + (not typed))
                digits = str(typed[-1])[:: -1 if question.get("entry") == "right-to-left" else 1]
                taps = [*(f"key-{digit}" for digit in digits), "key-ok"]
            elif "continue" in screen["usable"]:
                taps = ["continue"]
            elif any(name.startswith("box-") for name in screen["usable"]):
                sheet = Sheet(rules, written)
                taps = [
                    f"box-{max(sheet.empty_boxes, key=lambda b: sheet.would_score(b, dice)).id}"
                ]
            else:
                taps = ["roll"]
            self.run(ONE_MOVE, taps)
        return typed


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.evaluate = page, page.evaluate

    def open(self, url):
        self.page.goto("about:blank")
        self.page.goto(url)

    def click(self, selector):
        self.page.click(selector)

    def type(self, selector, text):
        self.page.fill(selector, text)

    def enter(self, selector):
        self.page.press(selector, "Enter")

    def submit(self, selector):
        with self.page.expect_navigation():
            self.enter(selector)

    def upload(self, file):
        self.page.set_input_files("input[type=file]", file)

    def _take_file(self, directory):
        with self.page.expect_download() as download:
            self.tap("hand-in")
        download.value.save_as(file := directory / download.value.suggested_filename)
        return file


class WebKitTab(Tab):
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, function, argument):
        return self.driver.execute_script(f"return ({function})(arguments[0]);", argument)

    def open(self, url):
        self.driver.get(url)

    def _on(self, selector, action):
        """Once more if the page is redrawn under it."""
        with suppress(StaleElementReferenceException):
            return action(self.run("return until(argument);", selector))
        return action(self.run("return until(argument);", selector))

    def click(self, selector):
        self._on(selector, lambda element: element.click())

    def type(self, selector, text):
        self._on(selector, lambda element: element.send_keys(text))

    def enter(self, selector):
        self.type(selector, webdriver.Keys.ENTER)

    def submit(self, selector):
        self.run("window.isOld = true;")
        self.enter(selector)
        WebDriverWait(self.driver, PATIENCE_S, 0.1, [WebDriverException]).until(
            lambda driver: driver.execute_script("return !window.isOld;")
        )

    def upload(self, file):
        self.type("input[type=file]", str(file))

    def resize(self, width, height):
        """Of the page. The window cannot be narrower than its toolbar."""
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight];")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        self.run(ONCE_RESIZED, height)

    def screenshot(self, file):
        self.driver.save_screenshot(file)

    def _take_file(self, directory):
        self.run(SHARE_SHEET)
        self.tap("hand-in")
        name, content = self.run(
            "const [file] = (await shared).files; return [file.name, await file.text()];"
        )
        directory.mkdir(exist_ok=True)
        (directory / name).write_text(content, "utf-8")
        return directory / name


class FirefoxTab(Tab):
    def __init__(self, browser):
        self.browser = browser
        self.context = browser.send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        return self.browser.send(method, context=self.context, **params)

    def _element(self, selector):
        script = (
            'const one = await until(argument); one.scrollIntoView({block: "nearest"}); return one;'
        )
        found = self.browser.call(self.context, IN_PAGE % (PATIENCE_S * 500, script), selector)
        return {"sharedId": found["sharedId"]}

    def evaluate(self, function, argument):
        as_text = f"async (given) => JSON.stringify(await ({function})(given) ?? null)"
        return json.loads(self.browser.call(self.context, as_text, argument)["value"])

    def open(self, url):
        for address in ("about:blank", url):
            self._send("browsingContext.navigate", url=address, wait="complete")

    def click(self, selector):
        origin = {"type": "element", "element": self._element(selector)}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        self._send(
            "input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}]
        )

    def type(self, selector, text):
        self.run("(await until(argument)).focus();", selector)
        steps = [{"type": step, "value": key} for key in text for step in ("keyDown", "keyUp")]
        self._send(
            "input.performActions", actions=[{"type": "key", "id": "keys", "actions": steps}]
        )

    def enter(self, selector):
        self.type(selector, webdriver.Keys.ENTER)

    def submit(self, selector):
        self.browser.events.clear()
        self.enter(selector)
        self.browser.wait_for("browsingContext.load")

    def upload(self, file):
        self._send("input.setFiles", element=self._element("input[type=file]"), files=[str(file)])

    def resize(self, width, height):
        self._send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def screenshot(self, file):
        Path(file).write_bytes(
            base64.b64decode(self._send("browsingContext.captureScreenshot")["data"])
        )

    def _take_file(self, directory):
        self.browser.events.clear()
        self.tap("hand-in")
        file = Path(self.browser.wait_for("browsingContext.downloadEnd")["filepath"])
        directory.mkdir(exist_ok=True)
        return Path(shutil.move(file, directory))


@contextmanager
def firefox():
    with started_firefox(PATIENCE_S) as browser:
        tab = FirefoxTab(browser)
        tab.resize(1200, 800)
        yield tab


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"), env={**os.environ, "DISPLAY": display}
        )
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_script_timeout(PATIENCE_S)
            driver.set_window_size(1200, 900)
            yield WebKitTab(driver)


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
