// Looking at any player's sheet, during a game or after it.

import { t } from "../core/words.js";
import { choice, dialog, picture } from "../parts/controls.js";
import { sheetToRead } from "../parts/sheet.js";

export function openSheets(app, seat) {
  app.openDialog(() => {
    const { players, rules, sheets } = app.view;
    const seats = players.map((player, id) => ({
      id,
      label: picture(player.picture, player.name),
    }));
    return dialog(
      app,
      "sheets",
      players[seat].name,
      players.length > 1 &&
        choice("sheet", t("board.whose_sheet"), seats, seat, (other) => openSheets(app, other)),
      sheetToRead(rules, sheets[seat], seat),
    );
  });
}
