// Sound on or off. Its sign is a note, as the loudspeaker stands for reading aloud.

import { t } from "../core/words.js";
import { iconButton } from "./controls.js";

export function muteButton({ sound }) {
  return iconButton(sound.isOn ? "note" : "note-off", t("board.sound"), {
    class: "round mute",
    "data-key": "mute",
    "data-testid": "mute",
    "aria-pressed": String(sound.isOn),
    onclick: () => sound.toggle(),
    // A click does not take the focus, so Enter still gives the answer.
    onmousedown: (event) => event.preventDefault(),
  });
}
