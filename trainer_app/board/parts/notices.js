// Messages at the top, none of which hides a name. The screen moves down to make room, but a game
// must stay still under a finger: there they float over the top bar, and repeat its name.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { iconButton, playerOnScreen } from "./controls.js";

export function notices(app) {
  const dismiss = { onclick: () => app.tell(null), "data-key": "dismiss" };
  const name = app.view?.game && playerOnScreen(app.view)?.name;
  return h(
    "div",
    { class: classes("notices", app.view?.game && "floating"), role: "alert" },
    app.view?.isSimulated && h("p", { class: "simulated" }, t("board.simulated")),
    app.offline &&
      h(
        "p",
        { class: "notice", "data-testid": "offline", "data-name": name },
        h("i", { class: "spinner" }),
        t("board.offline"),
      ),
    app.notice &&
      h(
        "p",
        { class: "notice", "data-testid": "notice", "data-name": name },
        app.notice,
        iconButton("close", t("board.close"), dismiss),
      ),
  );
}
