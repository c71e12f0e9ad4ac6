// Messages that float above any screen.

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
        t("board.offline"),
      ),
    app.notice &&
      h(
        "p",
        { class: "notice", "data-testid": "notice" },
        app.notice,
        iconButton("close", t("board.close"), dismiss),
      ),
  );
}
