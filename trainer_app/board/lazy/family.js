// For a parent, in the pocket edition: a player's settings, a link from school, installing, backups.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { loadBackup, saveBackup } from "../hosts/family-files.js";
import { button, dialog } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { parentsDialog } from "../screens/options.js";

const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

function linkForm(app) {
  const onsubmit = (event) => {
    event.preventDefault();
    app.sendInTurn("link", { text: event.target.elements.link.value });
  };
  return h(
    "form",
    { onsubmit },
    h(
      "label",
      null,
      t("board.family.paste"),
      h("input", { ...AS_TYPED, name: "link", "data-testid": "pasted-link" }),
    ),
    button(null, t("board.family.open"), {
      type: "submit",
      class: "button primary",
      "data-testid": "open-link",
    }),
  );
}

function backupButtons(app) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // Or the same file could not be chosen again.
    if (file) loadBackup(app, file);
  };
  return h(
    "div",
    { class: "backups" },
    button("send", t("board.family.save"), {
      "data-testid": "save-copy",
      disabled: app.view.pupils?.length === 0,
      onclick: () => saveBackup(app),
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

function removalDialog(app, { lines, prompt, yes, no }) {
  const onsubmit = (event) => {
    event.preventDefault();
    app.send("remove", { typed: event.target.elements.typed.value });
  };
  return dialog(
    app,
    "removal",
    t("board.player.remove", app.view.pupil),
    lines.map((line) => h("p", null, line)),
    h(
      "form",
      { onsubmit },
      h("label", null, prompt, h("input", { ...AS_TYPED, name: "typed", "data-testid": "typed" })),
      button(null, yes, { type: "submit", "data-testid": "erase" }),
      button("back", no, {
        class: "button primary",
        "data-testid": "keep",
        onclick: () => app.closeDialog(),
      }),
    ),
  );
}

function settingsButton(app) {
  return button("sliders", t("board.player.settings"), {
    "data-testid": "parents",
    onclick: () => app.openOver(familyDialog, parentsDialog),
  });
}

function removalButton(app) {
  const ask = (texts) => app.openOver(familyDialog, (later) => removalDialog(later, texts));
  return button(null, t("board.player.remove", app.view.pupil), {
    class: "button quiet remove-player",
    "data-testid": "remove-player",
    onclick: () => app.send("removal", {}, ask),
  });
}

export default function familyDialog(app) {
  const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
  // Only Apple's browsers have this property, and only there does the app get a store of its own.
  const isApple = "standalone" in navigator;
  return dialog(
    app,
    "family",
    t("board.for_parents"),
    app.view.pupil && settingsButton(app),
    linkForm(app),
    !isInstalled && h("p", null, t(isApple ? "board.family.install_ios" : "board.family.install")),
    h("p", null, t("board.family.copies")),
    backupButtons(app),
    app.view.pupil && removalButton(app),
  );
}
