// Bought dice and tables, a thing's small picture, and the purse.

import { h, svg } from "../core/dom.js";
import { addressOf } from "../hosts/host.js";
import { picture } from "./controls.js";
import { face } from "./dice.js";

const image = (name) => `url("${addressOf(`pictures/${name}.svg`)}")`;

/** The attributes that give an element, and all inside it, these dice and this table. */
export function lookOf({ dice, table } = {}) {
  const properties = [
    dice && `--die:${dice.face};--pip:${dice.pip};--die-shade:${dice.edge}`,
    dice && `--pattern:${image(dice.picture)}`,
    table &&
      `--cloth:${image(table.picture)} 0 0/200px ${table.colour};--bought-tray:${table.tray}`,
    table && `--cloth-colour:${table.colour}`,
  ];
  return { style: properties.filter(Boolean).join(";"), "data-cloth": Boolean(table) };
}

export function thingPicture(thing) {
  if (thing.picture) return h("i", { class: "thing" }, picture(thing.picture));
  // A friend is drawn in the lower right corner of its picture.
  const corner = thing.friend && `background: ${image(thing.friend.picture)} 100% 100% / 215%`;
  if (corner) return h("i", { class: "thing", style: corner });
  const own = { class: `thing dice-${thing.colour ?? "ivory"}`, ...lookOf(thing) };
  return h("i", own, thing.table ? h("i") : face(5));
}

/** A jar, so that the stars to spend are never taken for those of one game. */
export function jar() {
  return svg(
    "svg",
    { class: "jar", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M7 5C2 8 3 12 3 19q0 4 4 4h10q4 0 4-4c0-7 1-11-4-14z", fill: "#dcf0ee" }),
    svg("path", { d: "M6 1.5h12V5H6z", fill: "#c8925a" }),
    svg("path", {
      d: "m12 8 2 4 4.3.6-3.1 3 .7 4.4-3.9-2-3.9 2 .7-4.4-3.1-3L10 12z",
      fill: "#f6bd2f",
    }),
  );
}

export function purse({ stars, label }) {
  const named = { class: "purse", role: "img", "aria-label": label, "data-testid": "purse" };
  return h("span", named, jar(), String(stars));
}

export function bar(share) {
  return h("i", { class: "meter", style: `--share:${Math.min(share, 1)}` });
}
