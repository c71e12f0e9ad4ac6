"""`yams pupil …`."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import YamsError, quoted, say
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    confirm,
    open_folder,
    save_output,
    show,
    words_for,
)
from trainer_app.content import DEFAULT_LEVEL

if TYPE_CHECKING:
    from trainer_app.records.storage.folder import Folder
    from trainer_app.rosters.enrolment import Plan
    from trainer_app.rosters.lines import ListLine


def add_to(commands: Commands) -> None:
    group = commands.add_parser("pupil", help="usage.pupil")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    add = add_command(actions, "add", _add, "usage.add")
    add.add_argument("name", metavar="NAME")
    add.add_argument("--level", default=DEFAULT_LEVEL, help="usage.level")
    read = add_command(actions, "import", _import, "usage.import")
    read.add_argument("file", type=Path, metavar="FILE", help="usage.list_file")
    read.add_argument("--dry-run", action="store_true", help="usage.dry_run")
    read.add_argument("--update", action="store_true", help="usage.update")
    for parser in (add, read):
        parser.add_argument("--class", dest="class_name", default="", metavar="CLASS")
        parser.add_argument("--yes", action="store_true", help="usage.clear_demo")
    add_command(actions, "list", _list, "usage.list")
    link = add_command(actions, "link", _link, "usage.link")
    link.add_argument("id", metavar="ID")
    link.add_argument("--site", metavar="URL", help="usage.site_address")
    erase = add_command(actions, "erase", _erase, "usage.erase")
    erase.add_argument("id", metavar="ID")
    merge = add_command(actions, "merge", _merge, "usage.merge_pupils")
    merge.add_argument("kept", metavar="KEPT")
    merge.add_argument("other", metavar="OTHER")
    for parser in (erase, merge):
        parser.add_argument("--yes", action="store_true", help="usage.yes")
    export = add_command(actions, "export", _export, "usage.export")
    export.add_argument("id", metavar="ID")
    export.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")


def _add(options: Options) -> None:
    from trainer_app.records.school.access import link_of
    from trainer_app.records.school.pupils import Pupil, add_pupil, checked
    from trainer_app.records.school.settings import read_settings

    folder = open_folder(options)
    language = options.lang or read_settings(folder).language
    newcomer = checked(Pupil("", options.name, options.class_name, options.level, language))
    with _in_place_of_the_demo(options, folder):
        pupil = add_pupil(folder, newcomer)
    added = {"id": pupil.id, "name": pupil.name, "link": link_of(folder, pupil.id)}
    show(options, added, [say("cli.added", **added)])


def _import(options: Options) -> None:
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.school.settings import read_settings
    from trainer_app.rosters.enrolment import carry_out, plan_import
    from trainer_app.rosters.entries import in_class, pupils_of, read_lines, require_read_well
    from trainer_app.rosters.sheets import LARGEST_FILE, read_sheets

    folder, name = open_folder(options), options.file.name
    with options.file.open("rb") as file:
        read = read_lines(read_sheets(file.read(LARGEST_FILE + 1), name), name)
    require_read_well(read, name)
    whole = pupils_of(read)
    entries = in_class(whole, options.class_name) if options.class_name else whole
    # The plan is made in the transaction, so that two imports at once add nobody twice.
    with nullcontext() if options.dry_run else _in_place_of_the_demo(options, folder):
        settings = read_settings(folder)
        existing = [] if settings.simulated else all_pupils(folder)
        plan = plan_import(entries, existing, options.lang or settings.language, whole_list=whole)
        plan.require_certainty()
        if not options.dry_run:
            carry_out(folder, plan, options.update)
    _show_import(options, plan, read)


def _show_import(options: Options, plan: "Plan", read: list["ListLine"]) -> None:
    words, pupils, lines = words_for(options), [], []
    for child in plan.children:
        pupil = child.known.pupil if child.known and not options.update else child.pupil
        pupils.append({"name": pupil.name, "level": pupil.level, "class": pupil.class_name})
        notes = [words(f"change.{change}") for change in child.changes]
        if child.has_default_level:
            notes.append(words("reconcile.default_level"))
        lines.append("\t".join([*pupils[-1].values(), ", ".join(notes)]))
    for pupil in plan.unlisted:
        note = words("change.no_longer_listed")
        if pupil.id in plan.elsewhere:
            note = words("preview.elsewhere", name=plan.elsewhere[pupil.id])
        lines.append("\t".join([pupil.name, pupil.level, pupil.class_name, note]))
    skipped = []
    for line in read:
        if line.why:
            why = words(f"left_out.{line.why}")
            skipped.append({"line": line.number, "why": why, "sheet": line.sheet})
            place = f"{line.number} ({line.sheet})" if line.sheet else line.number
            found = quoted(", ".join(filter(None, line.cells)))
            lines.append(words("list_lines.skipped", line=place, found=found, why=why))
    count = len(plan.newcomers)
    lines.append(words("cli.would_add" if options.dry_run else "list.added", count=count))
    if count := len(plan.changed):
        is_stored = options.update and not options.dry_run
        lines.append(
            words("reconcile.updated" if is_stored else "reconcile.to_update", count=count)
        )
    result = {
        "pupils": pupils,
        "skipped": skipped,
        "changes": [child.changes for child in plan.children],
        "no_longer_listed": [
            {"id": pupil.id, "name": pupil.name, "now_in": plan.elsewhere.get(pupil.id)}
            for pupil in plan.unlisted
        ],
    }
    show(options, result, lines)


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
    from trainer_app.records.school.family_site import site_for_links
    from trainer_app.records.school.pupils import get_pupil

    folder = open_folder(options, must_exist=True)
    pupil = get_pupil(folder, options.id)
    link = child_link(folder, pupil, options.site or site_for_links(folder))
    show(options, {"link": link}, [link])


def _erase(options: Options) -> None:
    from trainer_app.records.school.pupils import get_pupil
    from trainer_app.records.upkeep.erasing import erase_pupils
    from trainer_app.records.upkeep.losses import erasure_losses

    folder = open_folder(options, must_exist=True)
    sure = say("data.erase_sure", who=get_pupil(folder, options.id).name)
    confirm(
        options, " ".join(map(words_for(options).of, [sure, *erasure_losses(folder, [options.id])]))
    )
    erase_pupils(folder, [options.id])
    show(options, {"erased": options.id}, [say("data.erased")])


def _merge(options: Options) -> None:
    from trainer_app.records.school.pupils import get_pupil
    from trainer_app.records.upkeep.losses import merge_losses
    from trainer_app.records.upkeep.merging import merge_pupils

    folder = open_folder(options, must_exist=True)
    kept, other = get_pupil(folder, options.kept), get_pupil(folder, options.other)
    if kept.id == other.id:
        raise YamsError("error.same_pupil")
    losses = merge_losses(folder, kept.id, other.id)
    sure = say("settings.merge_sure", kept=kept.name, absorbed=other.name)
    confirm(options, " ".join(map(words_for(options).of, [sure, *losses])))
    merge_pupils(folder, kept.id, other.id)
    show(options, {"kept": kept.id, "merged": other.id}, losses)


def _export(options: Options) -> None:
    from trainer_app.records.intake.hand_in_file import hand_in_file
    from trainer_app.records.school.pupils import get_pupil

    folder = open_folder(options, must_exist=True)
    save_output(options, hand_in_file(folder, get_pupil(folder, options.id)), folder)
    show(options, {"file": str(options.output)}, [str(options.output)])


@contextmanager
def _in_place_of_the_demo(options: Options, folder: "Folder") -> Iterator[None]:
    """The block is one transaction, in which a simulated class has been erased."""
    from trainer_app.demo import clear_demo
    from trainer_app.records.school.settings import read_settings

    if read_settings(folder).simulated:
        confirm(options, words_for(options)("list.clears_demo"))
    with folder.writing():
        clear_demo(folder)
        yield
