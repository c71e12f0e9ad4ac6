// An adult tries the device's voices, and the last one tried is kept on the device.

import { chooseVoice, idOf, NO_VOICE, voiceFor, voicesFor } from "../access/voice.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { dialog } from "../parts/controls.js";

export default function voicesDialog(app) {
  const { language } = app.view;
  const [voices, inUse] = [voicesFor(language), voiceFor(language)];
  const option = (id, ...label) =>
    h(
      "button",
      {
        type: "button",
        class: "option",
        "data-testid": "voice",
        "data-key": id,
        "aria-pressed": String(id === (inUse ? idOf(inUse) : NO_VOICE)),
        onclick: async ({ currentTarget }) => {
          chooseVoice(language, id);
          app.draw();
          (await app.play.reading.narrator())?.sample(currentTarget, t("board.voice.sample"));
        },
      },
      label,
    );
  const content = voices.length
    ? [
        h("p", null, t("board.voice.advice")),
        h(
          "div",
          { class: "voices" },
          voices.map((voice) => option(idOf(voice), voice.name, h("small", null, voice.lang))),
          option(NO_VOICE, t("board.voice.silent")),
        ),
      ]
    : h("p", { "data-testid": "no-voice" }, t("board.voice.none"));
  return dialog(app, "voices", t("board.voice.title"), h("div", null, content));
}
