"""A child with keys and a screen reader: the browser's accessibility tree and its live regions."""

import time

# As a screen reader does, it hears what is added to a live region that was there before.
LISTEN = """(table) => {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes, type } of changes) {
      const region = (target.closest ? target : target.parentElement)?.closest("[aria-live], [role=alert]");
      const nodes = type === "characterData" ? [target] : [...addedNodes];
      if (region) heard.push(...nodes.map((node) => node.textContent).filter(Boolean));
    }
  }).observe(table.getRootNode(), { childList: true, characterData: true, subtree: true });
}"""
FOCUSED = "document.activeElement.shadowRoot?.activeElement ?? document.body"
HAS_A_RING = f"""() => {{
  const focused = {FOCUSED}, box = focused.getBoundingClientRect();
  const isInView = box.width > 0 && box.top < innerHeight && box.bottom > 0;
  return isInView && getComputedStyle(focused).outlineStyle === "solid";
}}"""
MOST_TABS = 40


class ScreenReader:
    def __init__(self, page):
        self.page, self.tree = page, page.context.new_cdp_session(page)
        self.read_up_to = 0
        page.locator(".table").evaluate(LISTEN)

    @property
    def heard(self):
        return self.page.evaluate("heard")

    @property
    def focus(self):
        """Its role and name."""
        found = self.tree.send("Runtime.evaluate", {"expression": FOCUSED})["result"]
        asked = {"objectId": found["objectId"], "fetchRelatives": False}
        node = self.tree.send("Accessibility.getPartialAXTree", asked)["nodes"][0]
        return node["role"]["value"], node.get("name", {}).get("value", "")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.page.wait_for_function(HAS_A_RING, timeout=10_000)

    def tab_to(self, name):
        """Returns the whole name of the first control whose name holds `name`."""
        for _ in range(MOST_TABS):
            role, found = self.focus
            if role == "button" and name in found:
                return found
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def hear(self, pattern):
        """The match of the next line that has one."""
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            for place, line in enumerate(self.heard[self.read_up_to :], self.read_up_to):
                if found := pattern.search(line):
                    self.read_up_to = place + 1
                    return found
            self.page.wait_for_timeout(15)
        raise AssertionError(f"{pattern.pattern} is not in {self.heard[-8:]}")
