// A child's own first screen. Work comes first, and one tap starts a game.

import { classes, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, counter, picture } from "../parts/controls.js";
import { face } from "../parts/dice.js";
import { earnings } from "../parts/earnings.js";
import { handInButton } from "../parts/hand-in.js";
import { icon } from "../parts/icons.js";
import { listenButton } from "../parts/listen.js";
import { muteButton } from "../parts/mute-button.js";
import { playNext } from "../parts/play-next.js";
import { crown, scenery } from "../parts/stage.js";
import { weekLine } from "../parts/week.js";
import { erasureWarning, familyButton } from "./family.js";
import { optionsDialog } from "./options.js";
import { pausedDialog, togetherDialog } from "./together.js";
import { topicDialog } from "./topics.js";

function ownGame(app) {
  const { open } = app.view;
  const label = t(open.game ? "board.own_game_paused" : "board.own_game");
  return h(
    "button",
    {
      type: "button",
      class: "button to-game",
      "data-testid": open.game ? "continue" : "new-game",
      "data-again": label,
      onclick: () => app.send("start"),
    },
    h("span", { class: "a-die", "aria-hidden": "true" }, face(5)),
    h("span", null, label),
  );
}

function line(testId, onclick, ...content) {
  return h("button", { type: "button", class: "task", "data-testid": testId, onclick }, content);
}

function workLines(app, hasChallenge) {
  const task = ({ text, due, topic, done, count }) =>
    line(
      "task",
      () => (topic ? app.send("practise", { topic }) : app.send("start")),
      icon(done === count ? "check" : "flag"),
      h("span", null, text, " ", h("small", null, done === count ? t("board.task_done") : due)),
      `${done}/${count}`,
    );
  const challenge = () =>
    line(
      "challenge",
      () => app.send("challenge"),
      icon("trophy"),
      h("span", null, t("board.challenge")),
    );
  return [hasChallenge && challenge(), ...app.view.work.map(task)].filter(Boolean);
}

function firstCheck(app) {
  const start = () => app.send("practise", { topic: "first_check" });
  return line("first-check", start, icon("flag"), h("span", null, t("board.first_check")));
}

function otherGames(app) {
  const { journey, daily, pupil } = app.view;
  const tile = (name, say, ...content) =>
    h(
      "button",
      {
        type: "button",
        class: `button to-${name}`,
        "data-testid": name,
        ...say,
        onclick: () => app.send(name),
      },
      content,
    );
  return h(
    "div",
    { class: "other-games" },
    tile(
      "journey",
      { "data-say": journey.say },
      scenery(journey.land),
      h("i", { class: "trail" }, picture(pupil.picture), crown()),
      h("span", null, journey.title, " ", h("small", null, journey.place)),
    ),
    tile(
      "daily",
      { "data-again": daily.title },
      h(
        "span",
        { class: "calendar", "aria-hidden": "true", "data-done": daily.isDone },
        daily.isDone ? icon("check") : String(daily.day),
      ),
      h("span", null, daily.title),
    ),
    ownGame(app),
  );
}

function ways(app) {
  const { open } = app.view;
  const way = (iconName, label, testId, onclick) =>
    button(iconName, label, { "data-testid": testId, "data-again": label, onclick });
  return h(
    "div",
    { class: "ways" },
    way("target", t("board.practice"), "practice", () =>
      open.practice ? app.send("practise") : app.openDialog(topicDialog),
    ),
    way("people", t("board.together"), "together", () =>
      app.openDialog(open.game ? pausedDialog : togetherDialog),
    ),
    way("chart", t("board.progress"), "progress", () => app.send("progress")),
  );
}

function usualGame(app) {
  const { best, target, rules, ruleSets } = app.view;
  const { name } = ruleSets.find(({ id }) => id === rules);
  return h(
    "div",
    { class: "usual-game" },
    button("sliders", `${name} · ${t("board.target_is", { target })}`, {
      class: "button quiet",
      "data-testid": "options",
      onclick: () => app.openDialog(optionsDialog),
    }),
    best !== null && counter("trophy", best, t("board.best", { best })),
  );
}

function jarNote(app) {
  const { jarNote: text } = app.view;
  const told = () => app.send("home");
  const sentence = h("span", { class: "jar-note" }, text);
  return text && line("jar-note", told, icon("star"), sentence, icon("close"));
}

function foot(app) {
  const { setUp } = app.view;
  return h(
    "div",
    { class: "home-foot" },
    handInButton(app),
    button("people", t("board.change_player"), {
      class: classes("button", setUp === "classroom" && "next-child"),
      "data-testid": "change-player",
      onclick: () => app.send("leave"),
    }),
    familyButton(app, "parents"),
  );
}

export function homeScreen(app) {
  const { pupil, open, next, offersFirstCheck, isPocket } = app.view;
  const hasChallenge = app.view.hasChallenge || Boolean(open.challenge);
  const lines = workLines(app, hasChallenge);
  const named = { role: "group", "aria-label": t("board.work") };
  return h(
    "div",
    { class: classes("screen home", isPocket && "pocket"), "data-key": "home" },
    h(
      "div",
      { class: "greeting" },
      picture(pupil.picture),
      h(
        "div",
        { class: "hello" },
        h("h1", null, t("board.hello", { name: pupil.name })),
        weekLine(app.view),
      ),
      listenButton(app),
      muteButton(app),
    ),
    h(
      "section",
      { class: "paper welcome" },
      lines.length > 0 && h("div", { class: "work", ...named }, lines),
      h("div", { class: "games" }, playNext(app, { "data-say": next.say }), otherGames(app)),
      h(
        "div",
        { class: "extras" },
        offersFirstCheck && lines.length === 0 && firstCheck(app),
        jarNote(app),
        earnings(app),
        ways(app),
        usualGame(app),
      ),
    ),
    foot(app),
    isPocket && erasureWarning(app),
  );
}
