// The top bar of the map, the shop, the album and the progress screen.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { iconButton } from "../parts/controls.js";
import { listenButton } from "../parts/listen.js";

export function backHomeBar(app, title, ...more) {
  const home = { "data-testid": "home", onclick: () => app.send("home") };
  return h(
    "div",
    { class: "top-bar" },
    iconButton("home", t("board.home"), home),
    title,
    listenButton(app),
    more,
  );
}
