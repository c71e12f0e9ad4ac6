// Hearing the screen again, and choosing the voice that reads it.

import { canSpeak } from "../access/voice.js";
import { t } from "../core/words.js";
import { button, iconButton } from "./controls.js";

export function listenButton({ view, play }) {
  if (!view.readAloud || !canSpeak(view.language)) return null;
  return iconButton("speaker", t("board.listen"), {
    class: "round listen",
    "data-testid": "say-again",
    onclick: () => play.reading.repeat(),
  });
}

/** For the parents' dialog. */
export function voiceChoice(app) {
  return button("speaker", t("board.voice.title"), {
    "data-testid": "voices",
    onclick: () => app.openLazyDialog("voices"),
  });
}
