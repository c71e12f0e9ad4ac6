// The button that reads the screen aloud again.

import { canSpeak } from "../access/voice.js";
import { t } from "../core/words.js";
import { iconButton } from "./controls.js";

export function listenButton({ view, play }) {
  if (!view.readAloud || !canSpeak(view.language)) return null;
  return iconButton("speaker", t("board.listen"), {
    class: "round listen",
    "data-testid": "say-again",
    onclick: () => play.reading.repeat(),
  });
}
