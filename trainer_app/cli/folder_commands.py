"""Commands about a whole data folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    start_in_language,
    warn,
    with_remedy,
    words_for,
)
from trainer_app.files import cause_of
from trainer_app.language.translation import words_in

if TYPE_CHECKING:
    from trainer_app.records.intake.waiting_files import Taken
    from trainer_app.records.storage.folder import Folder
    from trainer_app.records.upkeep.dropped_files import Dropped, Part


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

    folder = open_folder(options, must_exist=True)
    taken: list[Taken] = []
    refused: list[Text] = []

    @contextmanager
    def noting_refusal() -> Iterator[None]:
        try:
            with showing_progress(words_for(options)):
                yield
        except YamsError as error:
            refused.append(with_remedy(options, error.message))

    if options.pupil is not None:
        get_pupil(folder, options.pupil)
    for path in options.files:
        found = None
        with noting_refusal():
            found = _unpacked(folder, path, options.pupil)
        if found:
            warn(options, found.left_out)
            refused += found.refusals
            for part in found.parts:
                with noting_refusal():
                    taken += _merge_file(options, folder, part)
    warn(options, refused)
    result = {name: sum(getattr(one, name) for one in taken) for name in ("added", "already_there")}
    lines = [one.line for one in taken] if len(taken) > 1 else []
    show(options, result, [*lines, say("hand_in.added", **result)])
    return 1 if refused else 0


def _unpacked(folder: "Folder", path: Path, chosen: str | None) -> "Dropped":
    """`--pupil` picks one child of a family's copy, and never gives two children's work to one."""
    from trainer_app.records.intake.hand_in import read_deliveries
    from trainer_app.records.intake.hand_in_file import LARGEST_FILE
    from trainer_app.records.school.pupils import pupil_known_as
    from trainer_app.records.upkeep.dropped_files import unpack

    def owners(part: "Part") -> set[str]:
        senders = (one.sender for one in read_deliveries(part.raw, part.file))
        return {pupil.id if (pupil := pupil_known_as(folder, one)) else one for one in senders}

    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise YamsError("error.cannot_read", file=str(path), cause=cause_of(error)) from error
    found = unpack(folder, raw, path.name)
    if chosen and found.parts:
        found.parts = [one for one in found.parts if not one.has_siblings or chosen in owners(one)]
        if len(found.parts) != 1 and len(set[str]().union(*map(owners, found.parts))) != 1:
            raise YamsError("error.several_senders", file=path.name)
    return found


def _merge_file(options: Options, folder: "Folder", part: "Part") -> list["Taken"]:
    from trainer_app.long_jobs import steps
    from trainer_app.records.intake import hand_in
    from trainer_app.records.intake.waiting_files import Taken
    from trainer_app.records.school.pupils import get_pupil, is_erased
    from trainer_app.records.upkeep.losses import moving

    deliveries = hand_in.read_deliveries(part.raw, part.file)
    chosen, taken, notes = options.pupil, [], []
    if chosen and len(deliveries) > 1:
        raise YamsError("error.several_senders", file=part.file)
    with folder.writing():
        for delivery in steps("job.adding", deliveries):
            pupil = get_pupil(folder, chosen) if chosen else hand_in.receiver_of(folder, delivery)
            if pupil is None and is_erased(folder, delivery.sender):
                if len(deliveries) == 1:
                    raise YamsError("error.erased_sender", file=part.file)
                notes.append(say("error.erased_sender", file=part.file))
                continue
            if pupil is None:
                is_shared = len(deliveries) > 1 or part.has_siblings
                key = "error.unknown_senders" if is_shared else "error.unknown_sender"
                raise YamsError(key, file=part.file)
            moves = hand_in.to_move(folder, delivery, pupil.id, bool(chosen))
            notes += hand_in.name_warning(delivery, pupil)
            notes += [moving(folder, match, pupil.id) for match in moves]
            counts = hand_in.take_in(folder, delivery, pupil.id, bool(chosen))
            taken.append(Taken(part.file, pupil.name, *counts))
    warn(options, notes)
    return taken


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
    with folder.writing():
        start_in_language(options, folder)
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
