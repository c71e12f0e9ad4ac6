// In the pocket edition: whether a child's work has reached school, or the button that sends it.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { offlineCopy } from "../hosts/offline-copy.js";
import { icon } from "./icons.js";

function syncLine({ waiting, isDone, text }) {
  return h(
    "p",
    { class: classes("sync", isDone && "done"), "data-testid": "sync", "data-waiting": waiting },
    icon(isDone ? "check" : "again"),
    h("span", null, text),
  );
}

/** Only a family that has asked to play with no internet is told that this is not ready. */
function notReadyLine({ sync }) {
  const { state } = offlineCopy;
  if (!sync || (state !== "coming" && state !== "impossible")) return null;
  const text =
    state === "coming" ? t("board.offline_play.coming") : t("board.offline_play.impossible");
  return h("p", { class: "sync", "data-key": "not-ready", "data-testid": "not-ready" }, text);
}

export function handInButton(app) {
  return app.view.screen === "home" ? [notReadyLine(app.view), wayToSchool(app)] : wayToSchool(app);
}

function wayToSchool({ view, handIn }) {
  if (view.sync) return syncLine(view.sync);
  if (!view.handIn?.hasSchool) return null;
  const { hasNews, stamp, downloaded } = view.handIn;
  const news = t(downloaded === stamp ? "board.parents.not_sent_yet" : "board.family.news");
  return h(
    "button",
    {
      type: "button",
      class: classes("button hand-in", hasNews && "news"),
      "data-testid": "hand-in",
      "data-news": String(hasNews),
      disabled: !handIn.isEnabled,
      onclick: () => handIn.send(),
    },
    icon("share"),
    h("span", null, t("board.family.hand_in"), hasNews && h("small", null, news)),
  );
}
