// Whether sound is on. The room decides that, so the device remembers it and no link carries it.

import { recall, store } from "../../core/device-settings.js";

const MUTED = "yams-muted";
/** A classroom's tablet is silent, but for the one child who asked, until it changes hands. */
const HEARD_BY = "yams-heard-by";

const isShared = (view) => view.setUp === "classroom";

export function isSoundOn(view) {
  return isShared(view) ? recall(HEARD_BY) === view.pupil?.id : !recall(MUTED);
}

export function setSound(view, isOn) {
  if (isShared(view)) store(HEARD_BY, isOn && view.pupil.id);
  else store(MUTED, !isOn);
}

export function forgetOtherChild(view) {
  if (isShared(view) && !isSoundOn(view)) store(HEARD_BY, null);
}
