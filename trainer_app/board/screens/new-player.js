// A child or a parent adds a player, in the language of the screen behind.

import { h } from "../core/dom.js";
import { languages, t } from "../core/words.js";
import { button, choice, dialog, picture } from "../parts/controls.js";

export function languageChoice(chosen, onChoose) {
  const options = languages().map(({ id, name }) => ({ id, label: h("span", { lang: id }, name) }));
  return choice("language", t("board.language_choice"), options, chosen, onChoose);
}

export function levelChoice(levels, chosen, onChoose) {
  const label = ({ name, age }) => [name, h("small", null, t("board.age", { age }))];
  const options = levels.map((level) => ({ id: level.id, label: label(level) }));
  return choice("level", t("board.level"), options, chosen, onChoose);
}

export function newPlayerDialog(app) {
  const { view, local } = app;
  const taken = view.pupils.map((pupil) => pupil.picture);
  const chosen = {
    level: local.level ?? view.level,
    language: view.language,
    picture:
      local.picture ?? view.pictures.find((name) => !taken.includes(name)) ?? view.pictures[0],
  };
  const onsubmit = (event) => {
    event.preventDefault();
    app.send("add", { name: event.target.elements.player.value, ...chosen });
  };
  const field = {
    name: "player",
    maxlength: view.limits.name,
    autocomplete: "off",
    spellcheck: "false",
  };
  const animals = view.pictures.map((id) => ({ id, label: picture(id, t(`board.animal.${id}`)) }));
  return dialog(
    app,
    "new-player",
    t("board.new_player"),
    h(
      "form",
      { onsubmit },
      h(
        "label",
        null,
        t("board.first_name"),
        h("input", { ...field, "data-testid": "player-name" }),
      ),
      choice("picture", t("board.picture"), animals, chosen.picture, (id) =>
        app.remember({ picture: id }),
      ),
      view.levels.length > 0 &&
        levelChoice(view.levels, chosen.level, (level) => app.remember({ level })),
      button("check", t("board.add"), {
        type: "submit",
        class: "button primary",
        "data-testid": "save-player",
      }),
    ),
  );
}
