// Carries Python's requests to the school's server, and its replies back. It decides only when.

const PATIENCE_MS = 50_000;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 30_000;
const QUIET_MS = 180_000;

export class Sync {
  app = null;
  #isRunning = false;
  #isWanted = false;
  #retryMs = FIRST_RETRY_MS;
  #timer = null;

  /** `ask` posts a request to Python. */
  constructor(site, ask) {
    this.address = new URL("../yams/sync", site);
    this.ask = ask;
  }

  /** No browser on an iPhone syncs in the background, so every chance in the page is taken. */
  begin(app) {
    this.app = app;
    window.addEventListener("online", () => this.#run());
    document.addEventListener("visibilitychange", () => this.#run());
    this.#run();
  }

  /** A request of the board. One that joins a school is answered once the school has replied. */
  async post(request) {
    const view = await this.#carry(await this.ask(request));
    if (view.screen && (view.sync || !view.game)) setTimeout(() => this.#run());
    return view;
  }

  /** One sync of every child. */
  async once(fields) {
    return this.#carry(await this.ask({ action: "sync", ...fields }));
  }

  async #carry(step) {
    while (step.toSchool) {
      const reply = await this.#fetch(step.toSchool);
      step = await this.ask({ action: "synced", round: step.round, reply });
    }
    return step;
  }

  /** Resolves to whatever came back: Python alone says whether that is the school's reply. */
  async #fetch(body) {
    const headers = { "content-type": "application/json" };
    const signal = AbortSignal.timeout(PATIENCE_MS);
    try {
      return await (await fetch(this.address, { method: "POST", headers, body, signal })).text();
    } catch {
      return "";
    }
  }

  async #run() {
    this.#isWanted = true;
    if (this.#isRunning || !this.app) return;
    this.#isRunning = true;
    this.#isWanted = false;
    clearTimeout(this.#timer);
    const end = await this.once();
    await this.#show(end);
    this.#isRunning = false;
    const hasFailed = end.failed || end.error;
    const wait = hasFailed ? this.#retryMs : QUIET_MS;
    this.#retryMs = hasFailed ? Math.min(2 * wait, LAST_RETRY_MS) : FIRST_RETRY_MS;
    this.#timer = setTimeout(() => this.#run(), this.#isWanted ? 0 : wait);
  }

  /** The child's own tap goes first: its reply is newer than this one. */
  async #show({ sync, of }) {
    const { app } = this;
    const { view } = app;
    if (!sync || !view?.sync || app.busy) return;
    if (view.screen === "home") {
      const home = await this.ask({ action: "home", as: of });
      if (app.view === view && !app.busy && !home.error) app.show({ ...home, notice: app.notice });
    } else if (view.pupil.id === of) {
      view.sync = sync;
      app.draw();
    }
  }
}
