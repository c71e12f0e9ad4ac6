// The parents' page: each child's news and what a parent does often, then the rest in folds.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { download } from "../hosts/family-files.js";
import { addressOf } from "../hosts/host.js";
import { isInnerBrowser } from "../hosts/inner-browser.js";
import { offlineCopy } from "../hosts/offline-copy.js";
import { mayBeErased } from "../hosts/persistent-storage.js";
import { button, choice, dialog, nameTag } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { openTogether } from "../screens/together.js";
import { childSettings, fold } from "./child-settings.js";

const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

function saveBackup(app) {
  return app.send("save-copy", {}, ({ name, base64 }) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    download(new File([bytes], name, { type: "application/zip" }));
    app.tell(isInnerBrowser ? t("board.inner.unsure") : t("board.family.saved", { file: name }));
  });
}

function loadBackup(app, file) {
  const refuse = () => app.tell(t("board.family.not_a_copy", { file: file.name }));
  if (file.size > app.view.limits.backup) return refuse();
  const reader = new FileReader();
  reader.onerror = refuse;
  reader.onload = () =>
    app.sendInTurn("load-copy", { name: file.name, base64: reader.result.split(",")[1] ?? "" });
  reader.readAsDataURL(file);
}

function linkForm(app) {
  const onsubmit = (event) => {
    event.preventDefault();
    app.sendInTurn("link", { text: event.target.elements.link.value });
  };
  return h(
    "form",
    { onsubmit },
    h(
      "label",
      null,
      t("board.family.paste"),
      h("input", { ...AS_TYPED, name: "link", "data-testid": "pasted-link" }),
    ),
    button(null, t("board.family.open"), {
      type: "submit",
      class: "button primary",
      "data-testid": "open-link",
    }),
  );
}

function backupButtons(app) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // Or the same file could not be chosen again.
    if (file) loadBackup(app, file);
  };
  return h(
    "div",
    { class: "side-by-side backups" },
    button("send", t("board.family.save"), {
      "data-testid": "save-copy",
      disabled: app.view.pupils?.length === 0,
      onclick: () => saveBackup(app),
    }),
    h(
      "label",
      { class: "button" },
      icon("plus"),
      t("board.family.load"),
      h("input", { type: "file", "data-testid": "load-copy", onchange }),
    ),
  );
}

function removalDialog(app, { lines, prompt, yes, no }) {
  const onsubmit = (event) => {
    event.preventDefault();
    app.send("remove", { typed: event.target.elements.typed.value });
  };
  return dialog(
    app,
    "removal",
    t("board.player.remove", app.view.pupil),
    lines.map((line) => h("p", null, line)),
    h(
      "form",
      { onsubmit },
      h("label", null, prompt, h("input", { ...AS_TYPED, name: "typed", "data-testid": "typed" })),
      button(null, yes, { type: "submit", "data-testid": "erase" }),
      button("back", no, {
        class: "button primary",
        "data-testid": "keep",
        onclick: () => app.closeDialog(),
      }),
    ),
  );
}

function removalButton(app) {
  const ask = (texts) => app.openOver(familyDialog, (later) => removalDialog(later, texts));
  return button(null, t("board.player.remove", app.view.pupil), {
    class: "button quiet remove-player",
    "data-testid": "remove-player",
    onclick: () => app.send("removal", {}, ask),
  });
}

/** The pocket edition gets the child's card from the server, so that no address holds it. */
function offlineOffer({ pupil }) {
  if (isInnerBrowser)
    return h("p", { "data-testid": "inner-browser" }, t("board.offline_play.inner"));
  const href = new URL(`../../pocket/#pupil=${pupil.id}`, addressOf("mine/")).href;
  const link = { class: "button primary", href, "data-testid": "play-offline" };
  return [
    h("a", link, icon("send"), t("board.offline_play.open")),
    h("p", null, t("board.offline_play.about")),
  ];
}

function fileLink({ pupil }, iconName, label, name) {
  // Another tab may sign another child in before this link is followed.
  const href = addressOf(`mine/${name}?as=${pupil.id}`);
  return h("a", { class: "button", href, "data-testid": iconName }, icon(iconName), label);
}

function waysToPlay(app) {
  const { view } = app;
  return h(
    "div",
    { class: "side-by-side" },
    button("people", t("board.player.together", view.pupil), {
      "data-testid": "play-together",
      onclick: () => openTogether(app),
    }),
    !view.isPocket && fileLink(view, "print", t("board.print"), "sheets.pdf"),
  );
}

/** Work that has reached school comes back with the card, so a device that syncs risks little. */
function storageWarning({ sync }) {
  const warning = (testId, text) => h("p", { class: "warning", "data-testid": testId }, text);
  if (isInnerBrowser) return warning("inner-browser", t("board.inner.warning"));
  return mayBeErased() && !sync && warning("may-be-erased", t("board.family.may_be_erased"));
}

function installing({ sync }) {
  if (isInnerBrowser) return null;
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) return null;
  // Only Apple's browsers have this property, and only there does the app get a store of its own.
  if (!("standalone" in navigator)) return h("p", null, t("board.family.install"));
  if (!sync) return h("p", null, t("board.family.install_ios"));
  const value = new URL(sync.link, location.href).href;
  const field = { readonly: true, value, onfocus: ({ target }) => target.select() };
  return h(
    "form",
    { class: "own-link" },
    h("label", null, t("board.offline_play.install_ios"), h("input", field)),
  );
}

function pocketFolds(app) {
  const { view } = app;
  const { state } = offlineCopy;
  // With no child on screen, a parent has come for a link or a backup, so nothing is folded.
  const section = view.pupil
    ? fold
    : (name, title, ...content) => h("div", { class: "folded" }, content);
  return [
    section("link", t("board.family.link"), linkForm(app)),
    section(
      "device",
      t("board.family.device"),
      state === "ready" && h("p", { "data-testid": "ready" }, t("board.offline_play.ready")),
      state === "coming" && h("p", null, t("board.offline_play.coming")),
      installing(view),
      h("p", null, t("board.family.copies")),
      backupButtons(app),
      h("p", { class: "aside" }, t("board.family.unpacked")),
      view.pupil && removalButton(app),
    ),
  ];
}

/** These actions answer with the page's news, which the home screen behind it follows. */
function change(app, action, fields) {
  app.send(action, fields, (news) => {
    const onScreen = news.children.find(({ id }) => id === app.view.pupil?.id);
    if (onScreen) app.view.week = onScreen.week;
    app.remember({ news });
  });
}

function daysOfTheWeek({ days, labels }) {
  const name = (day) => h("th", { scope: "col", "aria-label": day.name }, day.name.slice(0, 2));
  const count = (day) =>
    h(
      "td",
      { class: classes(day.isReached && "reached") },
      day.isReached && icon("check"),
      String(day.count ?? ""),
    );
  return h(
    "table",
    { class: "days" },
    h("caption", null, labels.eachDay),
    h("thead", null, h("tr", null, days.map(name))),
    h("tbody", null, h("tr", null, days.map(count))),
  );
}

function goalChoice(app, { id, goal, labels }) {
  const { days, questions } = goal;
  const set = (changed) => change(app, "goal", { pupil: id, days, questions, ...changed });
  const option = (count) => ({ id: count, label: count ? String(count) : labels.none });
  return fold(
    "goal",
    labels.setGoal,
    choice("goal-days", labels.days, goal.daysOffered.map(option), days, (count) =>
      set({ days: count }),
    ),
    days > 0 &&
      choice(
        "goal-questions",
        labels.questions,
        goal.questionsOffered.map(option),
        questions,
        (count) => set({ questions: count }),
      ),
  );
}

function keeping(app, child) {
  const { labels } = child;
  if (child.isKept) {
    return button(null, labels.forget, {
      class: "button quiet",
      "data-testid": "forget-child",
      onclick: () => change(app, "forget-child", { pupil: child.id }),
    });
  }
  return [
    button("people", labels.keep, {
      "data-testid": "keep-child",
      onclick: () => change(app, "keep-child"),
    }),
    h("p", { class: "aside" }, labels.keepAbout),
  ];
}

function childNews(app, child) {
  const [standing, ...more] = child.weekSentences;
  const line = (iconName, testId, text) =>
    h("li", { "data-testid": testId }, icon(iconName), h("span", null, text));
  return h(
    "section",
    { class: "child-news", "data-testid": `news-${child.id}`, "aria-label": child.name },
    h("h3", null, nameTag(child)),
    h("p", { "data-testid": "week-news" }, h("b", null, standing), " ", more.join(" ")),
    daysOfTheWeek(child),
    h(
      "ul",
      null,
      line("star", "goes-well", child.well),
      line("target", "to-practise", child.toPractise),
      line("bulb", "idea", child.idea),
      child.advice.length > 0 && line("flag", "advice", child.advice.join(" ")),
    ),
    child.goal && goalChoice(app, child),
    app.local.news.mayKeep && keeping(app, child),
  );
}

function sending({ view, handIn, local }) {
  const [{ labels }] = local.news.children;
  const { hasNews, hasSchool, downloaded } = view.handIn;
  return h(
    "section",
    { class: "sending" },
    hasSchool && hasNews && h("p", null, labels.unsent),
    button("share", labels.send, {
      "data-testid": "send-work",
      disabled: !handIn.isEnabled,
      onclick: () => handIn.send(),
    }),
    hasSchool &&
      downloaded &&
      button("check", labels.wasSent, {
        class: "button primary",
        "data-testid": "was-sent",
        onclick: () => handIn.confirm(),
      }),
  );
}

export default function familyDialog(app) {
  const { view } = app;
  const { children, settings } = app.local.news;
  const isOnOneComputer = !view.isPocket && view.setUp === "home";
  return dialog(
    app,
    "family",
    t("board.for_parents"),
    view.isPocket && storageWarning(view),
    children.length > 0 &&
      h(
        "div",
        { class: "children" },
        children.map((child) => childNews(app, child)),
      ),
    view.pupil &&
      h(
        "div",
        { class: "below-news" },
        view.handIn && sending(app),
        waysToPlay(app),
        view.offersOffline && offlineOffer(view),
      ),
    h(
      "div",
      null,
      view.pupil && childSettings(app, settings),
      view.isPocket && pocketFolds(app),
      isOnOneComputer &&
        fold(
          "file",
          t("board.hand_in"),
          fileLink(view, "send", t("board.family.download"), "hand-in.json"),
        ),
    ),
  );
}
