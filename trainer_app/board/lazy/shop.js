// The shop and the child's own things, beside a mirror that shows what is worn.

import { classes, h, range, svg } from "../core/dom.js";
import { confetti } from "../parts/cheer.js";
import { button, dialog, nameTag, picture } from "../parts/controls.js";
import { face } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { bar, lookOf, purse, thingPicture } from "../parts/things.js";
import { backHomeBar } from "./back-home-bar.js";

function mirror(animal, look, ...more) {
  const dice = [2, 5, 6].map((value) => h("span", { class: "die" }, face(value)));
  return h(
    "div",
    { class: "mirror", ...lookOf(look) },
    picture(animal),
    h("div", { class: "tray" }, dice),
    more,
  );
}

function price(stars) {
  return h("span", { class: "price" }, icon("star"), String(stars));
}

async function choose(app, choice) {
  if (!(await app.send("shop", choice))) return;
  if (choice.buy) app.sound.play("gain");
  Object.assign(app.local, { bought: choice.buy, wished: choice.wish });
  app.openDialog(null);
}

function thingDialog(app, thing) {
  const { words, look, earning, purse: own } = app.view;
  const tried = { dice: thing.dice ?? look?.dice, table: thing.table ?? look?.table };
  const act = (testId, choice) => ({
    class: "button primary",
    "data-testid": testId,
    disabled: app.busy,
    onclick: () => choose(app, choice),
  });
  return dialog(
    app,
    "thing",
    thing.name,
    mirror(thing.triedOn, tried),
    h("div", { class: "paying" }, purse(own), bar(own.stars / thing.price), price(thing.price)),
    h("p", null, thing.text, !thing.isAffordable && h("small", null, " ", earning)),
    thing.isAffordable && button("check", words.buy, act("buy", { buy: thing.id })),
    !thing.isAffordable &&
      (thing.isWished
        ? button("back", words.unwish, { ...act("wish", { wish: "" }), class: "button" })
        : button("flag", words.wish, act("wish", { wish: thing.id }))),
    button("close", words.notNow, { "data-testid": "not-now", onclick: () => app.closeDialog() }),
  );
}

function colourDialog(app, colour) {
  const { name, goal, reached, needed } = colour;
  return dialog(
    app,
    "thing",
    name,
    thingPicture(colour),
    h("p", null, goal),
    h("div", { class: "paying" }, String(reached), bar(reached / needed), String(needed)),
  );
}

function tile(thing, attributes, ...marks) {
  const named = { type: "button", "data-testid": `thing-${thing.id}`, "aria-label": thing.name };
  return h("button", { ...named, ...attributes }, thingPicture(thing), marks);
}

/** A thing that comes on another day of play. */
function parcel() {
  return svg(
    "svg",
    { class: "parcel", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M3 11h18v13H3zM2 7h20v4H2z", fill: "#ecd3bd" }),
    svg("path", { d: "M10 7h4v17h-4zm2 0C2 8 6-3 12 7c6-10 10 1 0 0", fill: "#e79a88" }),
  );
}

/** A button whose dialog says what it is. */
function explained(app, attributes, sign, title, text) {
  const explanation = () => dialog(app, "thing", title, sign(), h("p", null, text));
  const named = { type: "button", "aria-label": title, ...attributes };
  return h("button", { ...named, onclick: () => app.openDialog(explanation) }, sign());
}

function offer(app) {
  const ware = (thing) =>
    tile(
      thing,
      {
        class: classes("ware", thing.isAffordable && "affordable"),
        "aria-label": `${thing.name}, ${thing.cost}`,
        onclick: () => app.openDialog((later) => thingDialog(later, thing)),
      },
      price(thing.price),
      thing.isWished && h("span", { class: "mark" }, icon("flag")),
    );
  const { offer: things, parcels, toCome, earning, words } = app.view;
  const wrapped = () =>
    explained(app, { class: "ware", "data-testid": "parcel" }, parcel, words.parcel, toCome);
  return [
    h(
      "div",
      { class: "shelves", "data-key": "offer" },
      things.map(ware),
      range(parcels).map(wrapped),
    ),
    h("small", { "data-say": parcels > 0 && toCome, "data-again": `${earning} ${toCome}` }, toCome),
  ];
}

function ownThings(app) {
  const { owned, colours, diceColour, look } = app.view;
  const own = (thing, isWorn, choice, testId = `thing-${thing.id}`) =>
    tile(
      thing,
      {
        class: "ware",
        "data-testid": testId,
        "aria-pressed": String(isWorn),
        onclick: () => choose(app, choice),
      },
      isWorn && h("span", { class: "mark" }, icon("check")),
    );
  const thing = (one) => own(one, one.isWorn, { [one.isWorn ? "takeOff" : "wear"]: one.id });
  const colour = (one) =>
    one.reached === one.needed
      ? own(one, !look?.dice && one.id === diceColour, { wear: one.id }, `dice-${one.id}`)
      : tile(
          one,
          {
            class: "ware locked",
            "data-testid": `dice-${one.id}`,
            "aria-label": `${one.name}, ${one.goal}`,
            onclick: () => app.openDialog((later) => colourDialog(later, one)),
          },
          bar(one.reached / one.needed),
          h("span", { class: "mark" }, icon("lock")),
        );
  const things = [...owned.map(thing), ...colours.map(colour)];
  return h("div", { class: "shelves own", "data-key": "own" }, things);
}

export default function shopScreen(app) {
  const { pupil, words, look, earning, purse: own } = app.view;
  const { showsOwn = false, bought, wished } = app.local;
  // Once: a purchase changes the count, and has its own words.
  app.local.welcome ??= `${own.label}. ${words.hint}`;
  const tab = (isOwn, testId, sign, label) =>
    h(
      "button",
      {
        type: "button",
        class: "option",
        "data-testid": testId,
        "aria-pressed": String(showsOwn === isOwn),
        onclick: () => app.remember({ showsOwn: isOwn, bought: null, wished: null, welcome: null }),
      },
      sign,
      label,
    );
  const news = bought ? words.yours : wished && words.saving;
  const cheer = news && h("p", { "data-key": bought || wished, "data-say": true }, news);
  const jar = { class: "counter", "data-testid": "jar" };
  return h(
    "div",
    { class: "shop", "data-key": "shop" },
    backHomeBar(
      app,
      h("h1", null, nameTag(pupil)),
      explained(app, jar, () => purse(own), own.label, earning),
    ),
    mirror(pupil.picture, look, cheer),
    h(
      "section",
      { class: "paper stall" },
      h(
        "div",
        { class: "tabs", "data-say": showsOwn ? words.hintMine : app.local.welcome },
        tab(false, "on-offer", icon("star"), words.title),
        tab(true, "my-things", picture(pupil.picture), words.mine),
      ),
      showsOwn ? ownThings(app) : offer(app),
    ),
    bought && h("div", { "data-key": bought, class: "party" }, confetti()),
  );
}
