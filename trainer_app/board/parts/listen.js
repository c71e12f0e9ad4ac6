// Hearing the screen again, and choosing the voice that reads it.

import { loadOnNeed, onNeed } from "../on-need.js";
import { canSpeak } from "../voice.js";
import { t } from "../words.js";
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
  const open = async () => {
    const opener = app.dialog;
    if (!(await loadOnNeed(app.root, "voices"))) return app.tell(t("board.not_loaded"));
    app.openDialog(Object.assign((app) => onNeed("voices")(app), { opener }));
  };
  return button("speaker", t("board.voice.title"), { "data-testid": "voices", onclick: open });
}
