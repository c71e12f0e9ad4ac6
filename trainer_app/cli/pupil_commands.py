"""`yams pupil …`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import YamsError, say
from trainer_app.cli.terminal import Commands, Options, add_command, open_folder, show, words_for
from trainer_app.content import DEFAULT_LEVEL

if TYPE_CHECKING:
    from trainer_app.records.storage.folder import Folder


def add_to(commands: Commands) -> None:
    group = commands.add_parser("pupil", help="usage.pupil")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    add = add_command(actions, "add", _add, "usage.add")
    add.add_argument("name", metavar="NAME")
    add.add_argument("--level", default=DEFAULT_LEVEL, help="usage.level")
    read = add_command(actions, "import", _import, "usage.import")
    read.add_argument("file", type=Path, metavar="FILE", help="usage.list_file")
    read.add_argument("--dry-run", action="store_true", help="usage.dry_run")
    for parser in (add, read):
        parser.add_argument("--class", dest="class_name", default="", metavar="CLASS")
        parser.add_argument("--yes", action="store_true", help="usage.clear_demo")
    add_command(actions, "list", _list, "usage.list")
    link = add_command(actions, "link", _link, "usage.link")
    link.add_argument("id", metavar="ID")
    link.add_argument("--site", metavar="URL", help="usage.site_address")
    erase = add_command(actions, "erase", _erase, "usage.erase")
    erase.add_argument("id", metavar="ID")
    erase.add_argument("--yes", action="store_true", help="usage.yes")


def _add(options: Options) -> None:
    from trainer_app.records.school.access import link_of
    from trainer_app.records.school.pupils import Pupil, add_pupil, checked
    from trainer_app.records.school.settings import read_settings

    folder = open_folder(options)
    language = options.lang or read_settings(folder).language
    newcomer = checked(Pupil("", options.name, options.class_name, options.level, language))
    _make_room_for_real_pupils(options, folder)
    pupil = add_pupil(folder, newcomer)
    added = {"id": pupil.id, "name": pupil.name, "link": link_of(folder, pupil.id)}
    show(options, added, [say("cli.added", **added)])


def _import(options: Options) -> None:
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.school.rosters.enrolment import carry_out, plan_import
    from trainer_app.records.school.rosters.entries import in_class, read_entries
    from trainer_app.records.school.rosters.sheets import LARGEST_FILE, read_sheets
    from trainer_app.records.school.settings import read_settings

    folder, name = open_folder(options), options.file.name
    with options.file.open("rb") as file:
        entries = read_entries(read_sheets(file.read(LARGEST_FILE + 1), name), name)
    if options.class_name:
        entries = in_class(entries, options.class_name)
    settings = read_settings(folder)
    existing = [] if settings.simulated else all_pupils(folder)
    plan = plan_import(entries, existing, options.lang or settings.language)
    plan.require_certainty()
    if not options.dry_run:
        _make_room_for_real_pupils(options, folder)
        carry_out(folder, plan)
    pupils = [{"name": p.name, "level": p.level, "class": p.class_name} for p in plan.pupils]
    summary = say("cli.would_add" if options.dry_run else "list.added", count=len(plan.newcomers))
    show(options, {"pupils": pupils}, [*("\t".join(pupil.values()) for pupil in pupils), summary])


def _list(options: Options) -> None:
    from trainer_app.records.school.access import links_of
    from trainer_app.records.school.pupils import all_pupils

    folder = open_folder(options, must_exist=True)
    found = all_pupils(folder)
    links = links_of(folder, [pupil.id for pupil in found])
    pupils = [
        {"id": p.id, "name": p.name, "class": p.class_name, "link": links[p.id], "level": p.level}
        for p in found
    ]
    show(options, {"pupils": pupils}, ("\t".join(pupil.values()) for pupil in pupils))


def _link(options: Options) -> None:
    from trainer_app.records.links.making import child_link
    from trainer_app.records.school.pupils import get_pupil
    from trainer_app.records.school.settings import read_settings

    folder = open_folder(options, must_exist=True)
    pupil = get_pupil(folder, options.id)
    link = child_link(folder, pupil, options.site or read_settings(folder).site)
    show(options, {"link": link}, [link])


def _erase(options: Options) -> None:
    from trainer_app.records.school.pupils import get_pupil
    from trainer_app.records.upkeep.erasing import erase_pupils

    folder = open_folder(options, must_exist=True)
    _confirm(options, words_for(options)("data.erase_sure", who=get_pupil(folder, options.id).name))
    erase_pupils(folder, [options.id])
    show(options, {"erased": options.id}, [say("data.erased")])


def _make_room_for_real_pupils(options: Options, folder: "Folder") -> None:
    from trainer_app.records.school.settings import read_settings

    if read_settings(folder).simulated:
        from trainer_app.records.upkeep.demo import clear_demo

        _confirm(options, words_for(options)("list.clears_demo"))
        clear_demo(folder)


def _confirm(options: Options, statement: str) -> None:
    if options.yes:
        return
    if sys.stdin.isatty():
        words = words_for(options)
        print(statement, words("cli.sure"), end=" ", file=sys.stderr, flush=True)
        if input().strip().lower()[:1] == words("cli.yes"):
            return
    raise YamsError("error.not_confirmed", statement=statement)
