"""`yams backup`, `yams restore` and `yams check`."""

from pathlib import Path

from exercises.messages import Text, say
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    confirm,
    open_folder,
    save_output,
    show,
    warn,
    with_remedy,
    words_for,
)


def add_to(commands: Commands) -> None:
    check = add_command(commands, "check", _check, "usage.check")
    check.add_argument("--repair", action="store_true", help="usage.repair")
    backup = add_command(commands, "backup", _backup, "usage.backup")
    backup.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.zip")
    restore = add_command(commands, "restore", _restore, "usage.restore")
    restore.add_argument("file", type=Path, metavar="FILE", help="usage.restore_from")
    restore.add_argument("--add", action="store_true", help="usage.restore_add")
    restore.add_argument("--yes", action="store_true", help="usage.yes")


def _check(options: Options) -> int:
    from trainer_app.records.storage.side_files import take_notices
    from trainer_app.records.upkeep.check import find_problems
    from trainer_app.records.upkeep.repair import repair

    folder = open_folder(options, must_exist=True, looks_at_logs=False)
    if options.repair:
        warn(options, repair(folder) + take_notices(folder, to_print=True))
    problems = [with_remedy(options, problem) for problem in find_problems(folder)]
    show(options, {"problems": problems}, problems or [say("cli.no_problem")])
    warn(options, [say("cli.problems", count=len(problems))] if problems else [])
    return 1 if problems else 0


def _backup(options: Options) -> None:
    from trainer_app.records.upkeep.backup import backup_pieces

    folder = open_folder(options, must_exist=True)
    save_output(options, backup_pieces(folder), folder)
    show(options, {"file": str(options.output)}, [str(options.output)])


def _restore(options: Options) -> None:
    from trainer_app.records.upkeep.backup import read_backup
    from trainer_app.records.upkeep.check import needs_rebuilding
    from trainer_app.records.upkeep.joining import join_backup
    from trainer_app.records.upkeep.losses import backup_contents, restore_losses, short_list
    from trainer_app.records.upkeep.repair import rebuild
    from trainer_app.records.upkeep.restoring import preview_backup, restore_backup

    backup, words = read_backup(options.file, options.file.resolve().name), words_for(options)
    folder = open_folder(options)
    sure = say("backups.add_sure" if options.add else "data.restore_sure")
    if needs_rebuilding(folder):
        instead = [] if options.add else [say("store.repair_keeps_more")]
        confirm(options, " ".join(map(words.of, [say("store.rebuild_first"), sure, *instead])))
        told = rebuild(folder)
        warn(options, told if options.add else [say("store.needs_password")])
    preview = preview_backup(folder, backup)
    notes: list[Text] = [
        backup_contents(preview, lambda made: f"{made:%Y-%m-%d %H:%M}"),
        *([f"({short_list(preview.pupils)})"] if preview.pupils else []),
        say("backups.answers", then=preview.answers, now=preview.answers_today),
        *restore_losses(preview, is_adding=options.add),
        sure,
    ]
    statement = " ".join(map(words.of, notes))
    confirm(options, statement)
    if options.yes:
        warn(options, [statement])
    pupils, answers = len(preview.pupils), preview.answers
    if options.add:
        joined = join_backup(folder, backup)
        pupils, answers = len(joined.pupils), joined.answers
    else:
        restore_backup(folder, backup)
    left_out = [{"id": pupil.id, "name": pupil.name} for pupil in preview.left_out]
    done = (
        say("store.joined", pupils=pupils, answers=answers) if options.add else say("data.restored")
    )
    show(options, {"pupils": pupils, "answers": answers, "left_out": left_out}, [done])
