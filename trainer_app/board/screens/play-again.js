// Another game at the same table. In a classroom, friends may have to give their codes again.

import { t } from "../core/words.js";
import { button, dialog } from "../parts/controls.js";
import { askForCode } from "./code.js";

export async function playAgain(app) {
  const { again, players, setUp } = app.view;
  const { codesNeeded, ...table } = again;
  if (app.busy) return;
  if (codesNeeded.length > 0) return gather(app, table, codesNeeded);
  if (await app.send("start", table)) return;
  // A server that has restarted since this screen was drawn has forgotten every code.
  const friends = players.filter(({ id }) => table.friends.includes(id));
  if (setUp === "classroom" && friends.length > 0 && app.view.end) gather(app, table, friends);
}

/** Ask each of `awaited` for their code, then start. Closing the dialog offers to go on without. */
function gather(app, table, awaited) {
  const [friend, ...others] = awaited;
  if (!friend) {
    app.openDialog(null);
    app.send("start", table);
    return;
  }
  const { id, name } = friend;
  const tryCode = async (code) => {
    const { game } = app.view;
    if (await app.send("invite", { pupil: id, code, game })) gather(app, table, others);
  };
  const smallerTable = { ...table, friends: table.friends.filter((one) => one !== id) };
  const absentDialog = () =>
    dialog(
      app,
      "absent",
      t("board.plays_too", { name }),
      button("check", t("board.give_code"), {
        "data-testid": "give-code",
        onclick: () => gather(app, table, awaited),
      }),
      button("play", t("board.play_without", { name }), {
        class: "button primary",
        "data-testid": "play-without",
        onclick: () => gather(app, smallerTable, others),
      }),
    );
  askForCode(app, friend, tryCode, absentDialog);
}
