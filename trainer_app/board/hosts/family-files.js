// Files that leave the device: any download, and the hand-in file.

import { t } from "../core/words.js";
import { isInnerBrowser } from "./inner-browser.js";

const KEPT_FOR_THE_DOWNLOAD_MS = 60_000;

export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR_THE_DOWNLOAD_MS);
}

/** Safari shares only straight from a tap, so the file is made as soon as its button shows. */
export class HandIn {
  #wanted = null;
  #ready = null;
  #isSharing = false;

  constructor(app) {
    this.app = app;
  }

  get isEnabled() {
    return Boolean(this.#ready) && !this.#isSharing;
  }

  /** Call with each new view. While Python starts behind a stored one, the child's tap goes first. */
  async prepare({ handIn, pupil, language, isStored, look, diceColour, earnings }) {
    // A child with no school has the button on the parents' page only.
    if (!handIn || isStored || !(handIn.hasSchool || this.app.local.news)) return;
    // What the child buys and wears is in the file, and not in its stamp.
    const chosen = [pupil, look, diceColour, earnings?.purse.stars];
    const wanted = JSON.stringify([chosen, language, handIn.stamp, new Date().toDateString()]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#ready = null;
    const { error, name, text, stamp } = await this.app.ask("hand-in");
    if (wanted !== this.#wanted) return;
    if (error) {
      this.#wanted = null;
      return this.app.tell(error);
    }
    this.#ready = { file: new File([text], name, { type: "text/plain" }), stamp, as: pupil.id };
    this.app.draw();
  }

  /** Only a share that succeeded ends the reminder: a download has not left the device. */
  async send() {
    const { file, stamp, as } = this.#ready;
    if (navigator.canShare?.({ files: [file] })) {
      const failure = await this.#share(file);
      if (!failure) return this.#note("sent", { stamp, as }, t("board.family.shared"));
      if (failure.name === "AbortError") return this.app.draw();
    }
    download(file);
    const notice = t(isInnerBrowser ? "board.inner.unsure" : "board.family.downloaded", {
      file: file.name,
    });
    await this.#note("downloaded", { stamp, as }, notice);
  }

  /** A parent says that the downloaded file was sent. The child may have played on since. */
  confirm() {
    const { handIn, pupil } = this.app.view;
    return this.#note("sent", { stamp: handIn.downloaded, as: pupil.id }, null);
  }

  async #note(action, fields, notice) {
    const { app } = this;
    const reply = await app.ask(action, fields);
    if (!reply.error && app.view.handIn && app.view.pupil.id === fields.as) app.view.handIn = reply;
    app.tell(reply.error ?? notice);
  }

  /** Resolves to the error, if sharing failed. */
  async #share(file) {
    this.#isSharing = true;
    try {
      const shared = navigator.share({ files: [file] });
      this.app.draw();
      await shared;
      return null;
    } catch (error) {
      return error;
    } finally {
      this.#isSharing = false;
    }
  }
}
