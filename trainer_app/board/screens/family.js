// The way into the parents' page.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { isInnerBrowser } from "../hosts/inner-browser.js";
import { button } from "../parts/controls.js";

/** The news is asked for at each opening, so that it is never older than the last game. */
function openParentsPage(app) {
  app.send("parents", {}, (news) => {
    app.local.news = news;
    app.openLazyDialog("family");
    // Python has answered, so a stored screen no longer holds the file back.
    app.handIn.prepare({ ...app.view, isStored: false });
  });
}

/** In a message app's browser, progress may be lost: a mark asks a parent to read the warning. */
export function familyButton(app, testId) {
  const isUrgent = app.view.isPocket && isInnerBrowser;
  const label = [
    t("board.for_parents"),
    isUrgent && h("small", { class: "corner-note" }, t("board.inner.read")),
  ];
  return button(null, label, { "data-testid": testId, onclick: () => openParentsPage(app) });
}
