"""`yams marks`."""

import re

from exercises.messages import YamsError, quoted, say
from trainer_app.cli.terminal import Commands, Options, add_command, open_folder, show
from trainer_app.content import levels


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "marks", _mark, "usage.marks")
    parser.add_argument("code", metavar="CODE")
    parser.add_argument("--pupil", required=True, metavar="ID")
    for name, about in (("--wrong", "usage.wrong_items"), ("--blank", "usage.blank_items")):
        parser.add_argument(name, action="append", default=[], metavar="N,N", help=about)


def _mark(options: Options) -> None:
    from exercises.worksheets.marks import Marks
    from exercises.worksheets.recipe import recipe_from_code
    from trainer_app.records.games.marked_sheets import mark_sheet
    from trainer_app.records.school.rule_sets import printed_rules

    folder = open_folder(options, must_exist=True)
    recipe = recipe_from_code(options.code, levels().values(), printed_rules(folder))
    wrong, blank = _items(options.wrong), _items(options.blank)
    written = {number: value for number, value in (wrong | blank).items() if value is not None}
    marks = Marks(frozenset(wrong), frozenset(blank), written)
    tally = mark_sheet(folder, options.pupil, recipe, marks)._asdict()
    show(options, tally, [say("marking.tally", **tally)])


def _items(lists: list[str]) -> dict[int, int | None]:
    """Read `2,5=57`: items, each perhaps with the number that the child wrote."""
    items: dict[int, int | None] = {}
    for entry in filter(None, map(str.strip, ",".join(lists).split(","))):
        match = re.fullmatch("([0-9]{1,6})(?:=([0-9]{1,6}))?", entry)
        if not match:
            raise YamsError("error.item_list", entry=quoted(entry))
        items[int(match[1])] = int(match[2]) if match[2] else None
    return items
