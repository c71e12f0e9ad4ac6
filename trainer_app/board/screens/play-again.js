// Another game at the same table. In a classroom, friends may have to give their codes again.

import { button, dialog } from "../parts/controls.js";
import { t } from "../words.js";
import { askForCode } from "./code.js";

/** `absent` are the ids of the friends who do not play this time. */
export function playAgain(app, absent = []) {
  const { game, again } = app.view;
  const { codesNeeded, ...table } = again;
  const friend = codesNeeded.find(({ id }) => !absent.includes(id));
  if (!friend) {
    app.openDialog(null);
    app.send("start", { ...table, friends: table.friends.filter((id) => !absent.includes(id)) });
    return;
  }
  const tryCode = async (code) => {
    if (await app.send("invite", { pupil: friend.id, code, game })) playAgain(app, absent);
  };
  askForCode(app, friend, tryCode, () => absentDialog(app, friend, absent));
}

function absentDialog(app, { id, name }, absent) {
  return dialog(
    app,
    "absent",
    t("board.plays_too", { name }),
    button("check", t("board.give_code"), {
      "data-testid": "give-code",
      onclick: () => playAgain(app, absent),
    }),
    button("play", t("board.play_without", { name }), {
      class: "button primary",
      "data-testid": "play-without",
      onclick: () => playAgain(app, [...absent, id]),
    }),
  );
}
