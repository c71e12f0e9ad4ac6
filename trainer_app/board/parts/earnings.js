// What a game or a round has brought, and the ways from its end to the shop and the album.

import { classes, h } from "../core/dom.js";
import { icon } from "./icons.js";
import { bar, jar, purse, thingPicture } from "./things.js";

const SCREEN_OF_GAIN = { thing: "shop", colour: "shop", sticker: "album" };

/** For the shop and the album: the next thing to earn there, and how near it is, from 0 to 1. */
export function nextGains({ purse: { stars }, thing, sticker }) {
  return {
    shop: { shown: thing, share: stars / thing?.price },
    album: { shown: sticker, share: sticker?.nearness },
  };
}

export function starsInTheJar(own) {
  const named = { class: "in-the-jar", "data-testid": "jar", "data-stars": own.purse.stars };
  return h("span", named, purse(own.purse));
}

export function doorNews({ doorNews: text }) {
  return text && h("p", { class: "door-news", "data-testid": "door-news" }, icon("home"), text);
}

export function earnings(app) {
  const { earnings: own, gains = [], doors, newDoors } = app.view;
  if (!own) return null;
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
  const way = (screen, label, count) => {
    const { shown, share } = nextGains(own)[screen];
    return h(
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
  };
  const album = h("span", { class: "purse" }, h("i", { class: "booklet" }), String(own.stickers));
  const ways = [
    doors.includes("shop") && way("shop", own.purse.label, starsInTheJar(own)),
    doors.includes("album") && way("album", own.stickers, album),
  ].filter(Boolean);
  return h(
    "div",
    { class: "earnings" },
    own.extras && h("p", { class: classes(newDoors.length > 0 && "gives-way") }, jar(), own.extras),
    gains.length > 0 && h("div", null, gains.map(gain)),
    ways.length > 0 && h("div", null, ways),
  );
}
