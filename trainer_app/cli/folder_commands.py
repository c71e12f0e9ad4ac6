"""Commands about a whole data folder."""

import sys
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import YamsError, say
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    confirm,
    open_folder,
    show,
    warn,
    words_for,
)
from trainer_app.files import cause_of, decode
from trainer_app.language.translation import Words, words_in

if TYPE_CHECKING:
    from trainer_app.records.storage.folder import Folder


def add_to(commands: Commands) -> None:
    add_command(commands, "report", _report, "usage.report")
    checking = add_command(commands, "check", _check, "usage.check")
    check = checking.add_mutually_exclusive_group()
    check.add_argument("--repair", action="store_true", help="usage.repair")
    check.add_argument("--on-purpose", action="store_true", help="usage.on_purpose")
    checking.add_argument("--yes", action="store_true", help="usage.yes")
    merge = add_command(commands, "merge", _merge, "usage.merge")
    merge.add_argument("files", nargs="+", type=Path, metavar="FILE")
    merge.add_argument("--pupil", metavar="ID", help="usage.whose")
    password = add_command(commands, "password", _password, "usage.password")
    password.add_argument("--stdin", action="store_true", help="usage.stdin")
    demo = add_command(commands, "demo", _demo, "usage.demo")
    demo.add_argument("--pupils", type=int, default=24, metavar="N")
    demo.add_argument("--answers", type=int, default=400, metavar="N", help="usage.each")


def _merge(options: Options) -> int:
    from trainer_app.cli.progress import showing_progress
    from trainer_app.records.school.pupils import get_pupil

    folder, counts, refused = open_folder(options, must_exist=True), [(0, 0)], []
    if options.pupil is not None:
        get_pupil(folder, options.pupil)
    for path in options.files:
        try:
            with showing_progress(words_for(options)):
                counts += _merge_file(options, folder, path)
        except YamsError as error:
            refused.append(error.message)
        except OSError as error:
            refused.append(say("error.cannot_read", file=str(path), cause=cause_of(error)))
    added, already_there = map(sum, zip(*counts, strict=True))
    warn(options, refused)
    result = {"added": added, "already_there": already_there}
    show(options, result, [say("hand_in.added", **result)])
    return 1 if refused else 0


def _merge_file(options: Options, folder: "Folder", path: Path) -> list[tuple[int, int]]:
    from trainer_app.records.school.pupils import get_pupil
    from trainer_app.records.storage.long_jobs import steps
    from trainer_app.records.upkeep.hand_in import (
        LARGEST_FILE,
        name_warning,
        read_deliveries,
        receiver_of,
        take_in,
        to_move,
    )
    from trainer_app.records.upkeep.losses import moving

    with path.open("rb") as file:
        deliveries = read_deliveries(file.read(LARGEST_FILE + 1), path.name)
    pupil_id = options.pupil
    if pupil_id and len(deliveries) > 1:
        raise YamsError("error.several_senders", file=path.name)
    receivers = [
        pupil_id or (known.id if (known := receiver_of(folder, one)) else "") for one in deliveries
    ]
    if not all(receivers):
        key = "error.unknown_senders" if len(deliveries) > 1 else "error.unknown_sender"
        raise YamsError(key, file=path.name)
    pairs = list(zip(deliveries, receivers, strict=True))
    counts = []
    for delivery, receiver in steps("job.adding", pairs):
        notes = name_warning(delivery, get_pupil(folder, receiver))
        notes += [moving(folder, match, receiver) for match in to_move(folder, delivery, receiver)]
        counts.append(take_in(folder, delivery, receiver, is_chosen=bool(pupil_id)))
        warn(options, notes)
    return counts


def _password(options: Options) -> None:
    from trainer_app.records.school.password import set_password
    from trainer_app.records.storage.folder import FORMAT_FILE

    folder = open_folder(options)
    where, is_new = str(folder.root), not (folder.root / FORMAT_FILE).exists()
    if options.stdin:
        password = decode(sys.stdin.buffer.readline(4096)).rstrip("\r\n")
    else:
        password = _typed_twice(words_for(options), where)
    set_password(folder, password)
    warn(options, [say("cli.new_folder", folder=where)] if is_new else [])
    show(options, {"password": "set", "folder": where}, [say("cli.password_saved", folder=where)])


def _typed_twice(words: Words, where: str) -> str:
    if not sys.stdin.isatty():
        raise YamsError("error.no_terminal")
    print(words("cli.password_for", folder=where), file=sys.stderr)
    if (password := getpass(words("cli.password"))) != getpass(words("cli.password_again")):
        raise YamsError("error.passwords_differ")
    return password


def _demo(options: Options) -> None:
    from trainer_app.records.school.settings import read_settings
    from trainer_app.records.upkeep.demo import fill_with_demo

    folder = open_folder(options)
    words = words_in(options.lang or read_settings(folder).language)
    fill_with_demo(folder, words, options.pupils, options.answers)
    show(options, {"pupils": options.pupils}, [say("room.simulated")])


def _report(options: Options) -> None:
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.school.settings import read_settings
    from trainer_app.records.upkeep.missing import find_missing
    from trainer_app.reports.class_tables import pupil_totals
    from trainer_app.reports.frames import load_class

    folder = open_folder(options, must_exist=True)
    data = load_class(folder, all_pupils(folder))
    losses = find_missing(folder, data.pupils)
    counts = pupil_totals(data).drop(columns="days").to_dict("index")
    pupils = [
        {"id": pupil.id, "name": pupil.name, **{str(k): n for k, n in counts[pupil.id].items()}}
        for pupil in data.pupils
    ]
    warn(
        options, losses + data.problems + [say("room.simulated")] * read_settings(folder).simulated
    )
    lines = [say("cli.report", **pupil) for pupil in pupils] or [say("cli.no_pupil")]
    show(options, {"pupils": pupils}, lines)


def _accept_losses(options: Options, folder: "Folder") -> None:
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.upkeep.missing import find_missing
    from trainer_app.records.upkeep.repair import accept_losses

    pupils, words = all_pupils(folder), words_for(options)
    if losses := find_missing(folder, pupils):
        confirm(options, " ".join([*map(words.of, losses), words("missing.accept_sure")]))
        accept_losses(folder, [pupil.id for pupil in pupils])


def _check(options: Options) -> int:
    from trainer_app.records.upkeep.check import find_problems
    from trainer_app.records.upkeep.repair import repair

    folder = open_folder(options, must_exist=True)
    if options.repair:
        pupils, answers = repair(folder)
        warn(options, [say("missing.repaired", pupils=pupils, answers=answers)])
    if options.on_purpose:
        _accept_losses(options, folder)
    found = find_problems(folder)
    problems = [words_for(options).of(problem) for problem in found]
    show(options, {"problems": problems}, problems or [say("cli.no_problem")])
    if any(problem.key.startswith("missing.") for problem in found):
        warn(options, [say("missing.remedy")])
    warn(options, [say("cli.problems", count=len(problems))] if problems else [])
    return 1 if problems else 0
