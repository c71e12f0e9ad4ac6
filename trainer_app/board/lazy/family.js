// The parents' page: each child's news, then sending, settings, links, installing and backups.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { download } from "../hosts/family-files.js";
import { addressOf } from "../hosts/host.js";
import { isInnerBrowser } from "../hosts/inner-browser.js";
import { offlineCopy } from "../hosts/offline-copy.js";
import { button, choice, dialog, nameTag } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { parentsDialog } from "../screens/options.js";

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
    { class: "backups" },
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

function settingsButton(app) {
  return button(
    "sliders",
    t(
      app.view.setUp === "home" && !app.view.sync
        ? "board.player.settings"
        : "board.offline_play.settings",
    ),
    {
      "data-testid": "player-settings",
      onclick: () => app.openOver(familyDialog, parentsDialog),
    },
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

function onAServer({ view }) {
  const href = addressOf(`mine/sheets.pdf?as=${view.pupil.id}`);
  return [
    h("a", { class: "button", href }, icon("print"), t("board.print")),
    view.offersOffline && offlineOffer(view),
  ];
}

function installing({ sync }) {
  if (isInnerBrowser) return h("p", null, t("board.inner.warning"));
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

function inThePocket(app) {
  return [
    offlineCopy.state === "ready" &&
      h("p", { "data-testid": "ready" }, t("board.offline_play.ready")),
    linkForm(app),
    installing(app.view),
    h("p", null, t("board.family.copies")),
    backupButtons(app),
    h("p", null, t("board.family.unpacked")),
    app.view.pupil && removalButton(app),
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
  return h(
    "details",
    { class: "shelf fold" },
    h("summary", { "data-testid": "fold-goal" }, labels.setGoal),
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
  const { children } = app.local.news;
  return dialog(
    app,
    "family",
    t("board.for_parents"),
    children.length > 0 &&
      h(
        "div",
        { class: "children" },
        children.map((child) => childNews(app, child)),
      ),
    h(
      "div",
      { class: "below-news" },
      view.handIn && sending(app),
      view.pupil && settingsButton(app),
      view.isPocket ? inThePocket(app) : onAServer(app),
    ),
  );
}
