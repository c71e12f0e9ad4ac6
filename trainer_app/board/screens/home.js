// A child's own first screen. One tap starts a game.

import { classes, h } from "../dom.js";
import { button, counter, picture } from "../parts/controls.js";
import { handInButton } from "../parts/hand-in.js";
import { icon } from "../parts/icons.js";
import { t } from "../words.js";
import { erasureWarning, familyButton } from "./family.js";
import { optionsDialog } from "./options.js";
import { topicDialog } from "./practice.js";
import { pausedDialog, togetherDialog } from "./together.js";

const LINES_IN_ONE_COLUMN = 3;

function playButton(app) {
  const { game } = app.view.open;
  return button("play", t(game ? "board.resume" : "board.play"), {
    class: "button primary big",
    "data-testid": game ? "continue" : "new-game",
    "data-first": true,
    onclick: () => app.send("start"),
  });
}

function work(app, hasChallenge) {
  const task = ({ text, due, topic, done, count }) =>
    h(
      "button",
      {
        type: "button",
        class: "task",
        "data-testid": "task",
        onclick: () => (topic ? app.send("practise", { topic }) : app.send("start")),
      },
      icon(done === count ? "check" : "flag"),
      h("span", null, text, " ", h("small", null, done === count ? t("board.task_done") : due)),
      `${done}/${count}`,
    );
  return h(
    "div",
    { class: "work", role: "group", "aria-label": t("board.work") },
    hasChallenge &&
      h(
        "button",
        {
          type: "button",
          class: "task",
          "data-testid": "challenge",
          onclick: () => app.send("challenge"),
        },
        icon("trophy"),
        h("span", null, t("board.challenge")),
      ),
    app.view.work.map(task),
  );
}

function firstCheck(app) {
  const start = {
    type: "button",
    class: "task",
    "data-testid": "first-check",
    onclick: () => app.send("practise", { topic: "first_check" }),
  };
  const line = h("button", start, icon("flag"), h("span", null, t("board.first_check")));
  return h("div", { class: "work" }, line);
}

export function homeScreen(app) {
  const { pupil, stars, best, target, rules, ruleSets, open } = app.view;
  const hasChallenge = app.view.hasChallenge || Boolean(open.challenge);
  const lines = app.view.work.length + Number(hasChallenge);
  const hasWork = lines > 0;
  const isOffered = app.view.offersFirstCheck && !hasWork;
  const { name } = ruleSets.find(({ id }) => id === rules);
  const changePlayer = button("people", t("board.change_player"), {
    class: app.view.setUp === "classroom" ? "button big" : "button",
    "data-testid": "change-player",
    onclick: () => app.send("leave"),
  });
  return h(
    "div",
    {
      class: classes(
        "screen home",
        (hasWork || isOffered) && "with-work",
        app.view.isPocket && "pocket",
      ),
      "data-key": "home",
    },
    h(
      "section",
      { class: classes("paper welcome", lines > LINES_IN_ONE_COLUMN && "busy") },
      picture(pupil.picture),
      h("h1", null, t("board.hello", { name: pupil.name })),
      h(
        "div",
        { class: "counters" },
        counter("star", stars, t("board.stars", { count: stars })),
        best !== null && counter("trophy", best, t("board.best", { best })),
      ),
      playButton(app),
      hasWork && work(app, hasChallenge),
      isOffered && firstCheck(app),
      h(
        "div",
        { class: "ways" },
        button("target", t("board.practice"), {
          "data-testid": "practice",
          onclick: () => (open.practice ? app.send("practise") : app.openDialog(topicDialog)),
        }),
        button("people", t("board.together"), {
          "data-testid": "together",
          onclick: () => app.openDialog(open.game ? pausedDialog : togetherDialog),
        }),
        button("chart", t("board.progress"), {
          "data-testid": "progress",
          onclick: () => app.send("progress"),
        }),
      ),
      button("sliders", `${name} · ${t("board.target_is", { target })}`, {
        class: "button quiet",
        "data-testid": "options",
        onclick: () => app.openDialog(optionsDialog),
      }),
    ),
    app.view.isPocket
      ? h(
          "div",
          { class: "family-foot" },
          handInButton(app),
          changePlayer,
          familyButton(app),
          erasureWarning(app),
        )
      : changePlayer,
  );
}
