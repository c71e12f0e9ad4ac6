"""What the pocket edition does on Apple's devices, and inside a message app.

Chromium gives their names here: no real one has been tried.
"""

import pytest
from playwright.sync_api import expect

from benchmarks.pocket_harness import PocketChild, wait_for_python
from trainer_app.records.links.making import child_link
from trainer_app.records.school.pupils import Pupil, add_pupil

MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.4 Safari/605"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
# It notes each small module that the browser has really compiled.
SPY = """
self.compiled = [];
const note = (bytes) => bytes.byteLength < 4096 && compiled.push(new TextDecoder().decode(bytes));
{
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => (note(bytes), compile(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [one]) => (note(one), new Module(one)) });
}
"""


@pytest.mark.parametrize(
    ("agent", "has_touch", "modules"),
    [(f"{IPHONE} Safari/604.1", True, 0), (MAC, True, 0), (MAC, False, 2)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_an_iphone_or_an_ipad_plays_without_wasm_gc(browser, own_host, agent, has_touch, modules):
    [guard] = own_host.folder.glob("files/*/pocket/wasm-gc-guard.js")
    guard.write_text(SPY + guard.read_text("utf-8"), "utf-8")
    with browser.new_context(user_agent=agent, has_touch=has_touch) as context:
        child = PocketChild(context.new_page(), own_host.url)
        child.enrol()
        child.send("start")
        assert child.finish_game()["end"]
        compiled = child.page.workers[0].evaluate("compiled")
        assert (
            sum("JsvError_Check" in one or "trampoline_call" in one for one in compiled) == modules
        )


def test_a_message_apps_browser_says_to_leave_it_and_claims_nothing(browser, static_host, folder):
    link = child_link(folder, add_pupil(folder, Pupil("", "Léa", language="en")), static_host.url)
    with browser.new_context(user_agent=IPHONE) as context:
        (page := context.new_page()).goto(link)
        wait_for_python(page)
        page.get_by_test_id("parents").get_by_text("Please read").click()
        expect(page.get_by_test_id("inner-browser")).to_contain_text("open this page in Safari")
        page.get_by_test_id("close").click()
        assert page.url == link
        page.get_by_test_id("hand-in").click()
        expect(page.get_by_test_id("notice")).to_contain_text("may not have saved")
