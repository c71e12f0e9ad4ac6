// The picture code of a child's card: signing in with no typing.

import { h, range } from "../core/dom.js";
import { t } from "../core/words.js";
import { addressOf } from "../hosts/host.js";
import { dialog, iconButton, nameTag } from "../parts/controls.js";

function symbol(name) {
  return h("img", { src: addressOf(`pictures/code/${name}.svg`), alt: t(`board.symbol.${name}`) });
}

/** `onCode` gets each whole code. Closing the dialog goes back to `opener`, if there is one. */
export function askForCode(app, pupil, onCode, opener) {
  // A family's browser that keeps the child's card is asked for no code.
  if (!app.view.code) return onCode([]);
  const { pictures, length } = app.view.code;
  let given = [];
  const change = (code) => {
    given = code.length < length ? code : [];
    app.tell(null);
    if (code.length === length) onCode(code);
  };
  const key = (name) =>
    h(
      "button",
      {
        type: "button",
        class: "button",
        "data-testid": `symbol-${name}`,
        disabled: app.busy,
        onclick: () => change([...given, name]),
      },
      symbol(name),
    );
  const draw = () =>
    dialog(
      app,
      "code",
      t("board.your_code"),
      nameTag(pupil),
      h(
        "div",
        { class: "code-slots" },
        // Others are watching: a slot shows that it is filled, and not with what.
        range(length).map((place) => h("span", { class: place < given.length && "filled" })),
        iconButton("erase", t("board.erase"), { onclick: () => change(given.slice(0, -1)) }),
      ),
      h("div", { class: "code-keys" }, pictures.map(key)),
      h(
        "div",
        { class: "announcer", role: "status" },
        t("board.questions_done", { done: given.length, length }),
      ),
    );
  app.openOver(opener, draw);
}
