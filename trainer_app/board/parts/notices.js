// Messages in a band at the top. The screen moves down to make room for them.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { iconButton } from "./controls.js";

export function notices(app) {
  const dismiss = { onclick: () => app.tell(null), "data-key": "dismiss" };
  return h(
    "div",
    { class: "notices", role: "alert" },
    app.view?.isSimulated && h("p", { class: "simulated" }, t("board.simulated")),
    app.offline &&
      h(
        "p",
        { class: "notice", "data-testid": "offline" },
        h("i", { class: "spinner" }),
        h("span", null, t("board.offline")),
      ),
    app.notice &&
      h(
        "p",
        { class: "notice", "data-testid": "notice" },
        h("span", null, app.notice),
        iconButton("close", t("board.close"), dismiss),
      ),
  );
}
