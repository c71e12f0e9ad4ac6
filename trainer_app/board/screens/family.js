// For a parent, in the pocket edition: a link from school, installing, and a copy.

import { h } from "../dom.js";
import { loadCopy, saveCopy } from "../family-files.js";
import { mayBeErased } from "../keeping.js";
import { button, dialog } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { t } from "../words.js";

function linkForm(app) {
  const onsubmit = (event) => {
    event.preventDefault();
    app.sendInTurn("link", { text: event.target.elements.link.value });
  };
  const field = { name: "link", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return h(
    "form",
    { onsubmit },
    h(
      "label",
      null,
      t("board.family.paste"),
      h("input", { ...field, "data-testid": "pasted-link" }),
    ),
    button(null, t("board.family.open"), {
      type: "submit",
      class: "button primary",
      "data-testid": "open-link",
    }),
  );
}

function copies(app) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // Or the same file could not be chosen again.
    if (file) loadCopy(app, file);
  };
  return h(
    "div",
    { class: "copies" },
    button("send", t("board.family.save"), {
      "data-testid": "save-copy",
      disabled: app.view.pupils?.length === 0,
      onclick: () => saveCopy(app),
    }),
    h(
      "label",
      { class: "button" },
      icon("plus"),
      t("board.family.load"),
      h("input", { type: "file", "data-testid": "load-copy", onchange }),
    ),
  );
}

function familyDialog(app) {
  const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
  // Only Apple's browsers have this property, and only there does the app get a store of its own.
  const isApple = "standalone" in navigator;
  return dialog(
    app,
    "family",
    t("board.for_parents"),
    linkForm(app),
    !isInstalled && h("p", null, t(isApple ? "board.family.install_ios" : "board.family.install")),
    h("p", null, t("board.family.copies")),
    copies(app),
  );
}

export function familyButton(app) {
  return button("link", t("board.for_parents"), {
    "data-testid": "family",
    onclick: () => app.openDialog(familyDialog),
  });
}

export function erasureWarning(app) {
  if (!mayBeErased()) return null;
  return button(null, t("board.family.may_be_erased"), {
    class: "may-be-erased",
    "data-testid": "may-be-erased",
    onclick: () => app.openDialog(familyDialog),
  });
}
