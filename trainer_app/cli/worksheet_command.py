"""`yams worksheet`."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import YamsError, say
from exercises.questions.levels import Switch
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    open_folder,
    save_output,
    show,
    warn,
    words_for,
)
from trainer_app.content import find_rules, levels

if TYPE_CHECKING:
    from trainer_app.printing.worksheets import Worksheet
    from trainer_app.records.storage.folder import Folder


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "worksheet", _print, "usage.worksheet")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    parser.add_argument("--kind", default="hands", help="usage.kind")
    parser.add_argument("--topic", default="", help="usage.sheet_topic")
    parser.add_argument("--rules", help="usage.rules")
    parser.add_argument("--level", help="usage.level")
    whom = parser.add_mutually_exclusive_group()
    whom.add_argument("--pages", type=int, default=1, metavar="N", help="usage.pages")
    whom.add_argument("--all-pupils", action="store_true", help="usage.all_pupils")
    parser.add_argument("--code", help="usage.code")
    parser.add_argument("--answers", action="store_true", help="usage.key")
    parser.add_argument("--paper", default="a4", help="usage.paper")
    parser.add_argument("--large-print", action="store_true")
    parser.add_argument("--ten-to-both", action="store_true", help="usage.ten_to_both")
    parser.add_argument("--players", type=int, default=4, metavar="N", help="usage.players")
    parser.add_argument("--seed", type=int, help="usage.seed")


def _print(options: Options) -> None:
    from trainer_app.cli.progress import showing_progress
    from trainer_app.printing.compiling import unprintable
    from trainer_app.printing.worksheets import document_of, names_on, remember_printed

    folder = open_folder(options, must_exist=options.all_pupils)
    with showing_progress(words_for(options)):
        sheets = _sheets(options, folder)
        pdf = document_of(sheets, options.answers, folder).pdf()
    save_output(options, pdf, folder)
    remember_printed(folder, sheets)
    names = unprintable(names_on(sheets))
    warn(options, [say("print.no_font", name=name) for name in names])
    summary = {"sheets": [sheet.summary() for sheet in sheets]}
    show(options, summary, [*(sheet.recipe.code for sheet in sheets), str(options.output)])


def _sheets(options: Options, folder: "Folder") -> list["Worksheet"]:
    from exercises.worksheets.recipe import FLUENCY, recipe_from_code
    from trainer_app.printing.compiling import check_length
    from trainer_app.printing.worksheets import (
        Order,
        Worksheet,
        sheets_for,
        unnamed_sheets,
        without_a_sheet,
    )
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.school.rule_sets import playable_rules, printed_rules

    known = playable_rules(folder)
    rules = None if options.rules is None else known.get(options.rules) or find_rules(options.rules)
    if options.pages < 1:
        raise YamsError("error.no_pages", pages=options.pages)
    prefix = f"{FLUENCY}_" if options.kind == FLUENCY else ""
    order = Order(
        seed=secrets.randbits(48) if options.seed is None else options.seed,
        kind=options.kind,
        topic=prefix + options.topic.removeprefix(prefix),
        level=options.level,
        rules=rules,
        language=options.lang,
        paper=options.paper.lower(),
        large_print=options.large_print,
        with_key=options.answers,
        players=options.players,
        methods=frozenset({Switch.TEN_TO_BOTH} if options.ten_to_both else ()),
    )
    pupils = sorted(all_pupils(folder), key=lambda p: p.class_name) if options.all_pupils else []
    if options.code is None:
        if skipped := without_a_sheet(pupils, order):
            warn(options, [say("no_sign.left_out", names=", ".join(one.name for one in skipped))])
        return (
            sheets_for(folder, pupils, order)
            if options.all_pupils
            else unnamed_sheets(order, options.pages)
        )
    check_length(len(pupils) or options.pages)
    recipe = recipe_from_code(
        options.code, levels().values(), [rules] if rules else printed_rules(folder)
    )
    recipe = replace(recipe, language=options.lang or recipe.language)
    return [Worksheet(recipe, pupil) for pupil in pupils] or [Worksheet(recipe)] * options.pages
