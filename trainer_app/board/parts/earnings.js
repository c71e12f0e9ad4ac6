// The ways to the shop and the album, each with its next gain in sight, and what a game has brought.

import { classes, h } from "../core/dom.js";
import { bar, jar, purse, thingPicture } from "./things.js";

const SCREEN_OF_GAIN = { thing: "shop", colour: "shop", sticker: "album" };

export function earnings(app) {
  const { earnings: own, gains = [] } = app.view;
  if (!own) return null;
  const { thing, sticker } = own;
  const gain = (one) =>
    h(
      "button",
      {
        type: "button",
        class: "gain",
        "data-testid": `gain-${one.gain}`,
        "data-say": `${one.name}. ${one.text}`,
        onclick: () => app.send(SCREEN_OF_GAIN[one.gain], one.colour && { wear: one.id }),
      },
      thingPicture(one),
      one.text,
    );
  const way = (screen, label, shown, count, share) =>
    h(
      "button",
      {
        type: "button",
        class: classes("button", share >= 1 && "ready"),
        "data-testid": screen,
        "aria-label": `${own[screen]} ${label}`,
        "data-again": screen === "shop" ? `${own.shop}. ${label}.` : own[screen],
        onclick: () => app.send(screen),
      },
      h("span", null, h("small", null, own[screen]), " ", count, shown && bar(share)),
      shown && thingPicture(shown),
    );
  const stars = h(
    "span",
    { class: "in-the-jar", "data-testid": "jar", "data-stars": own.purse.stars },
    purse(own.purse),
  );
  const album = h("span", { class: "purse" }, h("i", { class: "booklet" }), String(own.stickers));
  return h(
    "div",
    { class: "earnings" },
    own.extras && h("p", null, jar(), own.extras),
    gains.length > 0 && h("div", null, gains.map(gain)),
    h(
      "div",
      null,
      way("shop", own.purse.label, thing, stars, own.purse.stars / thing?.price),
      way("album", own.stickers, sticker, album, sticker?.nearness),
    ),
  );
}
