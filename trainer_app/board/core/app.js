// The view on screen, and the one request in flight.

import { Announcer } from "../access/announcer.js";
import { Sound } from "../access/sound/sound.js";
import { onVoicesChanged } from "../access/voice.js";
import { rememberKept } from "../game/kept-dice.js";
import { Play } from "../game/play.js";
import { awaitRobot } from "../game/robot.js";
import { HandIn } from "../hosts/family-files.js";
import { post } from "../hosts/host.js";
import { isInnerBrowser } from "../hosts/inner-browser.js";
import { askToPersist } from "../hosts/persistent-storage.js";
import { ABOVE_DIALOGS } from "../hosts/streamlit-page.js";
import { catchBack } from "../input/back-button.js";
import { DoubleTap } from "../input/double-tap.js";
import { Focus } from "../input/focus.js";
import { showDigits } from "../parts/dice.js";
import { notices } from "../parts/notices.js";
import { lookOf } from "../parts/things.js";
import { homeScreen } from "../screens/home.js";
import { whoScreen } from "../screens/who.js";
import { WhoRefresh } from "../screens/who-refresh.js";
import { create, h, patch } from "./dom.js";
import { activities, loadActivities, loadLazyPart, lazyPart } from "./lazy-loading.js";
import { keepUnspoken } from "./unspoken.js";
import { setLanguage, t } from "./words.js";

const SCREENS = { who: whoScreen, home: homeScreen };
const QUICK_REPLY_MS = 20;
const GAME_ON_SCREEN = "yams-game";

const screenOf = ({ screen }) => SCREENS[screen] ?? activities?.[screen] ?? lazyPart(screen);

/** So that a reload does not open a link again. */
function clearFragment() {
  history.replaceState(history.state, "", location.pathname + location.search);
}

export class App {
  view = null;
  busy = false;
  offline = false;
  notice = null;
  /** A function of the app that draws the open dialog. */
  dialog = null;
  /** What a screen remembers between two draws, such as the class that is listed. */
  local = {};
  play = new Play(this);
  handIn = new HandIn(this);
  sound = new Sound(this);
  #inFlight = null;
  #isRefreshing = false;
  #drawn = h("div");

  constructor(root) {
    this.root = root;
    onVoicesChanged(() => this.draw());
    this.focus = new Focus(root);
    this.announcer = new Announcer(root);
    this.whoRefresh = new WhoRefresh(this);
    this.doubleTap = new DoubleTap(root, () => this.draw());
    this.holder = root.appendChild(create(h("div", null, this.#drawn)));
  }

  async open() {
    const isOldLink = new URLSearchParams(location.search).has("link");
    if (isOldLink) history.replaceState(history.state, "", location.pathname);
    window.addEventListener("hashchange", () => this.view?.isPocket && this.#openLaterLink());
    const text = location.hash;
    // It stays in the address until it is answered: a first visit may be reloaded as it loads.
    const isOpened = text && (await this.sendInTurn("link", { text }));
    // A message app's "open in the browser" passes the address on, and the link must go with it.
    if (text && location.hash === text && !isInnerBrowser) clearFragment();
    if (!isOpened) {
      const refusal = this.notice;
      await this.send("resume", { game: sessionStorage.getItem(GAME_ON_SCREEN) ?? "" });
      if (refusal && this.view?.isPocket) this.tell(refusal);
    }
    if (isOldLink) this.tell(t("board.old_link"));
    if (this.view?.isPocket && location.hash !== text) await this.#openLaterLink();
  }

  /** A link from school, followed while this page was open already. */
  async #openLaterLink() {
    const text = location.hash;
    if (!text) return;
    clearFragment();
    await this.sendInTurn("link", { text });
  }

  /** Catch up with another tab, or find out that the connection is gone. Taps do not wait. */
  async refresh() {
    const { view } = this;
    if (this.#isRefreshing || this.play.isWaiting) return;
    this.#isRefreshing = true;
    const reply = await this.ask("resume", { game: view?.game ?? "" });
    this.#isRefreshing = false;
    const isCurrent = this.view === view && view?.game && !this.play.isWaiting;
    if (isCurrent && !reply.error) this.show(reply);
    else this.draw();
  }

  /** A request that holds no tap up, and whose reply is the caller's to use. */
  async ask(action, fields) {
    const reply = await post({ action, as: this.view?.pupil?.id, ...fields }, () => {
      this.offline = true;
      this.draw();
    });
    this.offline = false;
    if (reply.unspoken) keepUnspoken(reply.unspoken);
    if (reply.question?.grid && !(await loadLazyPart(this.root, "grid")))
      return { error: t("board.not_loaded") };
    if (!reply.screen || screenOf(reply)) return reply;
    const hasCome = await (reply.game ? loadActivities() : loadLazyPart(this.root, reply.screen));
    return hasCome ? reply : { error: t("board.not_loaded") };
  }

  onVisibilityChange() {
    this.play.keepTime();
    if (!document.hidden && this.view?.game) this.refresh();
  }

  /** Resolves to whether the server accepted. Does nothing while another request is in flight. */
  async send(action, fields = {}, show = (view) => this.show(view)) {
    if (this.busy) return false;
    this.busy = true;
    // A tap on the screen that says that the jar has fallen ends that news.
    const jarTold = this.view?.jarNote ? this.view.pupil.id : undefined;
    this.#inFlight = this.ask(action, { jarTold, ...fields });
    this.notice = null;
    // A quick reply is drawn alone: a frame of disabled controls would only delay it.
    const waiting = setTimeout(() => this.draw(), QUICK_REPLY_MS);
    const reply = await this.#inFlight;
    clearTimeout(waiting);
    this.busy = false;
    if (!reply.error) {
      show(reply);
      return true;
    }
    if (reply.status === 403 && action !== "resume") await this.send("resume");
    this.tell(reply.error);
    return false;
  }

  /** Send what a parent has brought, once the request in flight is answered. */
  async sendInTurn(action, fields) {
    while (this.busy) await this.#inFlight;
    return this.send(action, fields, (view) => {
      this.dialog = null;
      this.show(view);
    });
  }

  show(view) {
    const before = this.view;
    if (view.screen !== before?.screen || view.pupil?.id !== before?.pupil?.id) {
      this.dialog = null;
      this.local = {};
    }
    this.view = view;
    this.notice = view.notice ?? null;
    sessionStorage.setItem(GAME_ON_SCREEN, view.game ?? "");
    setLanguage(view.language);
    this.play.follow(before, view);
    awaitRobot(this);
    this.whoRefresh.follow();
    this.handIn.prepare(view);
    askToPersist(this);
    this.draw();
  }

  tell(notice) {
    this.notice = notice;
    this.draw();
  }

  openDialog(dialog) {
    this.dialog = dialog;
    this.notice = null;
    this.draw();
  }

  /** Closing it goes back to `opener`, if there is one. */
  openOver(opener, dialog) {
    this.openDialog(Object.assign((app) => dialog(app), { opener }));
  }

  /** A dialog of `lazy/`, over the one that is open. */
  async openLazyDialog(name) {
    const opener = this.dialog;
    if (await loadLazyPart(this.root, name)) this.openOver(opener, lazyPart(name));
    else this.tell(t("board.not_loaded"));
  }

  /** Go back to the dialog that opened this one, if any. */
  closeDialog() {
    this.openDialog(this.dialog.opener ?? null);
  }

  remember(changes) {
    Object.assign(this.local, changes);
    this.draw();
  }

  draw() {
    const { view } = this;
    const screen = view && screenOf(view);
    const comfort = view?.comfort ?? [];
    showDigits(comfort.includes("digit_dice"));
    this.focus.note();
    const page = h(
      "div",
      {
        ...lookOf(view?.look),
        class: `table dice-${view?.diceColour} ${comfort.join(" ")}`,
        tabindex: -1,
        "data-key": "table",
        [ABOVE_DIALOGS]: true,
      },
      h("main", { inert: Boolean(this.dialog) }, screen?.(this)),
      this.dialog?.(this),
      notices(this),
    );
    this.doubleTap.release();
    patch(this.holder.firstChild, this.#drawn, page);
    this.#drawn = page;
    this.doubleTap.guard();
    catchBack(this);
    this.sound.follow();
    this.announcer.follow(this);
    if (view?.game) rememberKept(view, this.play.kept);
    // Moving the focus lays the page out, which the next frame is about to do anyway.
    requestAnimationFrame(() => {
      if (this.busy) return;
      this.focus.restore();
      this.announcer.tell(this.root.activeElement);
    });
    this.play.keepTime();
  }
}
