// Buttons, choices and dialogs that several screens use.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { addressOf } from "../hosts/host.js";
import { icon } from "./icons.js";

export function button(iconName, label, attributes) {
  return h(
    "button",
    { type: "button", class: "button", ...attributes },
    iconName && icon(iconName),
    h("span", null, label),
  );
}

export function iconButton(iconName, label, attributes) {
  const named = { "aria-label": label, title: label, "data-key": iconName };
  return h("button", { type: "button", class: "round", ...named, ...attributes }, icon(iconName));
}

/** A name with spaces is an animal and the things that it wears, from the back. */
export function picture(name, label = "") {
  const address = (one) => addressOf(`pictures/${one.includes("/") ? "" : "animals/"}${one}.svg`);
  const layers = name.split(" ").map((layer) => layer.split(","));
  if (layers.length === 1) return h("img", { class: "picture", src: address(name), alt: label });
  const layer = ([one, y = 0, scale = 1], place) => {
    const style = `translate: 0 ${y}%; scale: ${scale}`;
    return h("img", { src: address(one), alt: place ? "" : label, style });
  };
  return h("i", { class: "picture dressed" }, layers.map(layer));
}

export function playerOnScreen(view) {
  return view.players?.[view.robotPlays ? view.active : view.answerer] ?? view.pupil;
}

export function nameTag(player) {
  return h("div", { class: "name-tag" }, picture(player.picture), h("bdi", null, player.name));
}

export function counter(iconName, count, label) {
  const named = { class: "counter", role: "img", "aria-label": label, title: label };
  return h("div", named, icon(iconName), String(count));
}

/** One of several options, each `{id, label}`. */
export function choice(name, legend, options, chosen, onChoose) {
  const option = ({ id, label }) =>
    h(
      "button",
      {
        type: "button",
        class: "option",
        "data-testid": `${name}-${id}`,
        "aria-pressed": String(id === chosen),
        onclick: () => onChoose(id),
      },
      label,
    );
  return h(
    "fieldset",
    { class: `choice choice-${name}` },
    h("legend", null, legend),
    h("div", null, options.map(option)),
  );
}

export function dialog(app, name, title, ...content) {
  const close = () => app.closeDialog();
  return h(
    "div",
    {
      class: "veil",
      "data-key": name,
      onclick: (event) => void (event.target === event.currentTarget && close()),
    },
    h(
      "div",
      {
        class: `dialog paper dialog-${name}`,
        role: "dialog",
        "aria-modal": "true",
        "aria-label": title,
        tabindex: 0,
        "data-first": true,
      },
      h(
        "div",
        { class: "dialog-top" },
        h("h2", null, title),
        iconButton("close", t("board.close"), { onclick: close, "data-testid": "close" }),
      ),
      content,
    ),
  );
}
