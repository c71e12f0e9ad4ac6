"""Commands about a whole data folder."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import Text, YamsError, say
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    new_password,
    open_folder,
    show,
    warn,
    with_remedy,
    words_for,
)
from trainer_app.files import cause_of
from trainer_app.language.translation import words_in

if TYPE_CHECKING:
    from trainer_app.records.storage.folder import Folder


def add_to(commands: Commands) -> None:
    add_command(commands, "report", _report, "usage.report")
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

    folder, counts = open_folder(options, must_exist=True), [(0, 0)]
    refused: list[Text] = []
    if options.pupil is not None:
        get_pupil(folder, options.pupil)
    for path in options.files:
        try:
            with showing_progress(words_for(options)):
                counts += _merge_file(options, folder, path)
        except YamsError as error:
            refused.append(with_remedy(options, error.message))
        except OSError as error:
            refused.append(say("error.cannot_read", file=str(path), cause=cause_of(error)))
    added, already_there = map(sum, zip(*counts, strict=True))
    warn(options, refused)
    result = {"added": added, "already_there": already_there}
    show(options, result, [say("hand_in.added", **result)])
    return 1 if refused else 0


def _merge_file(options: Options, folder: "Folder", path: Path) -> list[tuple[int, int]]:
    from trainer_app.long_jobs import steps
    from trainer_app.records.intake import hand_in
    from trainer_app.records.intake.hand_in_file import LARGEST_FILE
    from trainer_app.records.school.pupils import get_pupil, is_erased
    from trainer_app.records.upkeep.losses import moving

    with path.open("rb") as file:
        deliveries = hand_in.read_deliveries(file.read(LARGEST_FILE + 1), path.name)
    chosen, counts, notes = options.pupil, [], []
    if chosen and len(deliveries) > 1:
        raise YamsError("error.several_senders", file=path.name)
    with folder.writing():
        for delivery in steps("job.adding", deliveries):
            pupil = get_pupil(folder, chosen) if chosen else hand_in.receiver_of(folder, delivery)
            if pupil is None and is_erased(folder, delivery.sender):
                if len(deliveries) == 1:
                    raise YamsError("error.erased_sender", file=path.name)
                notes.append(say("error.erased_sender", file=path.name))
                continue
            if pupil is None:
                key = "error.unknown_senders" if len(deliveries) > 1 else "error.unknown_sender"
                raise YamsError(key, file=path.name)
            moves = hand_in.to_move(folder, delivery, pupil.id, bool(chosen))
            notes += hand_in.name_warning(delivery, pupil)
            notes += [moving(folder, match, pupil.id) for match in moves]
            counts.append(hand_in.take_in(folder, delivery, pupil.id, bool(chosen)))
    warn(options, notes)
    return counts


def _password(options: Options) -> None:
    from trainer_app.records.school.password import set_password
    from trainer_app.records.spaces.accounts import account_in, reset_password
    from trainer_app.records.spaces.directory import directory_of

    folder = open_folder(options)
    where, is_new = str(folder.root), folder.is_new
    if folder.space:
        directory = directory_of(folder)
        account = account_in(directory, folder.space)
        reset_password(directory, account, new_password(options, account.name))
    else:
        set_password(folder, new_password(options, where))
    warn(options, [say("cli.new_folder", folder=where)] if is_new else [])
    show(options, {"password": "set", "folder": where}, [say("cli.password_saved", folder=where)])


def _demo(options: Options) -> None:
    from trainer_app.demo import fill_with_demo
    from trainer_app.records.school.settings import read_settings

    folder = open_folder(options)
    words = words_in(options.lang or read_settings(folder).language)
    fill_with_demo(folder, words, options.pupils, options.answers)
    show(options, {"pupils": options.pupils}, [say("room.simulated")])


def _report(options: Options) -> None:
    from trainer_app.records.answers.progress import progress_of
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.school.settings import read_settings
    from trainer_app.records.storage.side_files import take_notices
    from trainer_app.records.storage.store import StorageError
    from trainer_app.records.upkeep.check import clock_problems
    from trainer_app.reports.totals import counts_of, learning_of, rewards_of

    folder, pupils, lines = open_folder(options, must_exist=True), [], []
    with folder.reading():
        notes = [say("room.simulated")] if read_settings(folder).simulated else []
        for pupil in all_pupils(folder):
            counts = {"id": pupil.id, "name": pupil.name} | counts_of(folder, pupil.id)
            pupils.append(counts | rewards_of(folder, pupil.id) | learning_of(folder, pupil))
            lines.append(say("cli.report", **counts))
            notes += clock_problems(pupil, progress_of(folder, pupil.id).days)
    with suppress(StorageError):  # On a full disk they wait.
        notes += take_notices(folder, to_print=True)
    warn(options, notes)
    show(options, {"pupils": pupils}, lines or [say("cli.no_pupil")])
