// The album: a page of stickers at a time, and the one in sight with the way to earn it.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, nameTag, picture } from "../parts/controls.js";
import { bar } from "../parts/things.js";
import { backHomeBar } from "./back-home-bar.js";

function stickerPicture({ picture: name, isEarned, isNew }) {
  const state = classes("sticker", !isEarned && "missing", isNew && "new");
  return h("i", { class: state, "data-key": name }, picture(name));
}

function inSight(app, sticker) {
  const { id, name, text, isEarned, nearness, topic } = sticker;
  const title = id === app.view.next ? app.view.words.next : name;
  return h(
    "section",
    { class: "paper in-sight", "data-testid": "in-sight" },
    stickerPicture(sticker),
    h(
      "div",
      { "data-say": `${title}. ${text}` },
      h("h2", null, title),
      h("p", null, text),
      !isEarned && bar(nearness),
    ),
    !isEarned &&
      button("play", t("board.practice"), {
        class: "button primary",
        "data-testid": "practise",
        "aria-label": t("board.practice"),
        "data-say": app.view.words.practise,
        onclick: () => app.send("practise", { topic }),
      }),
  );
}

export default function albumScreen(app) {
  const { pupil, words, pages, stickers, next } = app.view;
  const withId = (id) => stickers.find((one) => one.id === id);
  const on = (page) => stickers.filter((one) => one.page === page.id);
  const count = (some) => `${some.filter((one) => one.isEarned).length}/${some.length}`;
  const chosen =
    withId(app.local.sticker) ?? stickers.find((one) => one.isNew) ?? withId(next) ?? stickers[0];
  const open = pages.find(({ id }) => id === chosen.page);
  const tab = (page) => {
    const first = on(page).find((one) => one.isNew || one.id === next) ?? on(page)[0];
    return h(
      "button",
      {
        type: "button",
        class: classes("page-tab", on(page).some((one) => one.isNew) && "has-new"),
        "data-testid": `page-${page.id}`,
        "aria-label": `${page.name}, ${count(on(page))}`,
        "aria-pressed": String(page === open),
        onclick: () => app.remember({ sticker: first.id }),
      },
      stickerPicture(on(page).find((one) => one.isEarned) ?? on(page)[0]),
      h("small", null, count(on(page))),
    );
  };
  const slot = (sticker) =>
    h(
      "button",
      {
        type: "button",
        class: classes("sticker-slot", sticker.isEarned && "filled"),
        "data-testid": `sticker-${sticker.id}`,
        "aria-label": `${sticker.example} ${sticker.name}. ${sticker.text}`,
        "aria-pressed": String(sticker === chosen),
        onclick: () => app.remember({ sticker: sticker.id }),
      },
      stickerPicture(sticker),
      h("small", null, sticker.example),
      sticker.id === next && bar(sticker.nearness),
    );
  const size = on(open).length > 12 ? "large" : on(open).length > 6 ? "medium" : "small";
  return h(
    "div",
    { class: "album", "data-key": "album" },
    backHomeBar(
      app,
      h("h1", null, nameTag(pupil)),
      h(
        "div",
        { class: "counter", role: "img", "aria-label": `${words.title}, ${count(stickers)}` },
        h("i", { class: "booklet" }),
        count(stickers),
      ),
    ),
    h(
      "section",
      { class: "book" },
      h("div", { class: "page-tabs", "data-say": words.hint }, pages.map(tab)),
      h(
        "div",
        { class: `page page-${open.id}`, "data-key": open.id },
        h("h2", { "data-say": true }, open.name),
        h("div", { class: `slots ${size}-page` }, on(open).map(slot)),
      ),
    ),
    inSight(app, chosen),
  );
}
