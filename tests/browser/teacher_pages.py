"""Uses the teacher's pages as a teacher would."""

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

from benchmarks.harness import sign_in_teacher
from benchmarks.page_runs import PageRuns

PASSWORD = "une craie bleue"
# A fold opens in several animations, so the end of one says nothing.
IS_WIDE_OPEN = "fold => !fold.getAnimations().length && fold.scrollHeight <= fold.clientHeight"


class TeacherPages:
    def __init__(self, page, url=None, password=PASSWORD):
        """With no `url`, the page shows the password's form already."""
        self.page, self.runs = page, PageRuns(page, patience_ms=90_000)
        sign_in_teacher(page, url, password)
        self.main = page.get_by_test_id("stMain")
        self.settle()

    def settle(self):
        """This waits for a run that has begun. Just after a click, use `runs.after` or `shows`."""
        expect(self.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )

    def go(self, entry, title=None, tab=None):
        self.runs.after(self.page.get_by_role("link", name=entry, exact=True).first.click)
        expect(self.main.get_by_role("heading", level=1)).to_have_text(title or entry)
        self.settle()
        if tab:
            self.open(tab)

    def open(self, tab):
        before = self.page.url
        button = self.main.get_by_role("tab", name=tab).first
        if button.get_attribute("aria-selected") != "true":
            self.runs.after(button.click)
            expect(self.page).not_to_have_url(before)
        self.settle()

    def unfold(self, title):
        """A click on what is still sliding into place may miss."""
        self.settle()
        self.main.get_by_text(title).first.click()
        fold = self.main.locator("details[open]", has_text=title).element_handle()
        self.page.wait_for_function(IS_WIDE_OPEN, arg=fold)
        self.settle()

    def press(self, name):
        self.main.get_by_role("button", name=name, exact=True).click()

    def choose(self, label, option):
        self.settle()
        box = self.main.get_by_role("combobox", name=label)
        box.scroll_into_view_if_needed()  # A list closes when the page scrolls.
        for tries_left in reversed(range(5)):  # On a busy machine the page may still be moving.
            box.hover()
            if box.get_attribute("aria-expanded") != "true":
                box.click()
            try:
                self.page.get_by_role("option", name=option).click(timeout=5000)
                break
            except Timeout:
                assert tries_left, self.page.get_by_role("option").all_inner_texts()

    def download(self, name):
        with self.page.expect_download() as download:
            self.main.get_by_role("link", name=name).first.click()
        return download.value

    def shows(self, text):
        expect(self.main).to_contain_text(text)
        self.settle()
