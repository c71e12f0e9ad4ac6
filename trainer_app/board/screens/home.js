// A child's home screen. It starts with few buttons, and gains the others as the child plays.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, dialog, picture } from "../parts/controls.js";
import { face } from "../parts/dice.js";
import { nextGains, starsInTheJar } from "../parts/earnings.js";
import { handInButton } from "../parts/hand-in.js";
import { icon } from "../parts/icons.js";
import { listenButton } from "../parts/listen.js";
import { playNext } from "../parts/play-next.js";
import { scenery } from "../parts/stage.js";
import { bar, thingPicture } from "../parts/things.js";
import { weekLine } from "../parts/week.js";
import { familyButton } from "./family.js";
import { openTogether } from "./together.js";
import { topicDialog } from "./topics.js";

/** Each piece of work that the teacher has set: its test id, its line, and how to start it. */
function workSet(app) {
  const { work, hasChallenge, open } = app.view;
  const task = ({ text, due, topic, done, count }) => ({
    id: "task",
    line: [
      icon(done === count ? "check" : "flag"),
      h("span", null, text, " ", h("small", null, done === count ? t("board.task_done") : due)),
      `${done}/${count}`,
    ],
    start: () => (topic ? app.send("practise", { topic }) : app.send("start")),
  });
  const challenge = {
    id: "challenge",
    line: [icon("trophy"), h("span", null, t("board.challenge"))],
    start: () => app.send("challenge"),
  };
  return [...(hasChallenge || open.challenge ? [challenge] : []), ...work.map(task)];
}

function workDialog(app) {
  const choice = ({ id, line, start }) =>
    h(
      "button",
      { type: "button", class: "work task", "data-testid": `start-${id}`, onclick: start },
      line,
    );
  return dialog(app, "work", t("board.work"), workSet(app).map(choice));
}

/** One button shows all the work. With several tasks, it asks which one to start. */
function workButton(app, work) {
  const onclick = work.length === 1 ? work[0].start : () => app.openDialog(workDialog);
  return h(
    "button",
    { type: "button", class: "work", "data-testid": "work", onclick },
    work.map(({ id, line }) => h("span", { class: "task", "data-testid": id }, line)),
  );
}

function tile(app, id, { art, label, onclick = () => app.send(id), isReady, say, again = label }) {
  return h(
    "button",
    {
      type: "button",
      class: classes("button door", isReady && "ready"),
      "data-testid": id,
      "data-key": id,
      ...(say ? { "data-say": say } : { "data-again": again }),
      onclick,
    },
    h("span", { class: "art", "aria-hidden": "true" }, art),
    h("span", null, label),
    app.view.newDoors.includes(id) && h("small", { class: "corner-note" }, t("board.new")),
  );
}

function doorTiles(app) {
  const { doors, journey, daily, pupil, open, earnings } = app.view;
  const reward = (screen, whenAllIsEarned) => {
    const { shown, share } = nextGains(earnings)[screen];
    const art = shown ? [thingPicture(shown), bar(share)] : icon(whenAllIsEarned);
    return { art, label: earnings[screen], isReady: share >= 1 };
  };
  const calendar = { class: "calendar", "data-done": daily.isDone };
  const byId = {
    journey: {
      art: [scenery(journey.land), picture(pupil.picture)],
      label: journey.title,
      say: journey.say,
    },
    daily: {
      art: h("span", calendar, daily.isDone ? icon("check") : String(daily.day)),
      label: daily.title,
    },
    practice: {
      art: icon("target"),
      label: t("board.practice"),
      onclick: () => (open.practice ? app.send("practise") : app.openDialog(topicDialog)),
    },
    together: { art: icon("people"), label: t("board.together"), onclick: () => openTogether(app) },
    progress: { art: icon("chart"), label: t("board.progress") },
    shop: { ...reward("shop", "star"), again: `${earnings.shop}. ${earnings.purse.label}.` },
    album: reward("album", "book"),
  };
  return Object.keys(byId)
    .filter((id) => doors.includes(id))
    .map((id) => tile(app, id, byId[id]));
}

function tiles(app, hasWork) {
  const { open, offersFirstCheck } = app.view;
  const all = [
    tile(app, open.game ? "continue" : "new-game", {
      art: face(5),
      label: t(open.game ? "board.own_game_paused" : "board.own_game"),
      onclick: () => app.send("start"),
    }),
    offersFirstCheck &&
      !hasWork &&
      tile(app, "first-check", {
        art: icon("bulb"),
        label: t("board.first_check"),
        onclick: () => app.send("practise", { topic: "first_check" }),
      }),
    ...doorTiles(app),
  ];
  return all.filter(Boolean);
}

function greeting(app) {
  const { pupil, earnings, handIn } = app.view;
  // With a notice's button and the one that hands in, this would be a new child's eighth control.
  const isCrowded = app.notice && handIn?.hasSchool;
  return h(
    "div",
    { class: "greeting" },
    picture(pupil.picture),
    h(
      "div",
      { class: "hello" },
      h("h1", null, t("board.hello", { name: pupil.name })),
      h("div", null, starsInTheJar(earnings), weekLine(app.view)),
    ),
    !isCrowded && listenButton(app),
  );
}

function foot(app) {
  return h(
    "div",
    { class: "home-foot" },
    handInButton(app),
    button(null, t("board.change_player"), {
      class: classes("button", app.view.setUp === "classroom" && "next-child"),
      "data-testid": "change-player",
      onclick: () => app.send("leave"),
    }),
    familyButton(app, "parents"),
  );
}

export function homeScreen(app) {
  const { next, jarNote, isPocket } = app.view;
  const work = workSet(app);
  const small = tiles(app, work.length > 0);
  return h(
    "div",
    { class: classes("screen home", isPocket && "pocket"), "data-key": "home" },
    greeting(app),
    h(
      "section",
      { class: classes("paper welcome", small.length > 3 && "many") },
      h(
        "div",
        { class: "main-way" },
        jarNote && h("p", { class: "jar-note", "data-testid": "jar-note" }, jarNote),
        work.length > 0 && workButton(app, work),
        playNext(app, { "data-say": next.say }),
      ),
      h("div", { class: "doors" }, small),
    ),
    foot(app),
  );
}
