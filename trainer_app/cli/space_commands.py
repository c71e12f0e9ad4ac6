"""`yams space`, for whoever runs a server of many spaces."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import Text, YamsError, say
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    confirm,
    new_password,
    show,
    warn,
    words_for,
)
from trainer_app.cli.usage import Parser

if TYPE_CHECKING:
    from trainer_app.records.spaces.directory import Directory


def add_to(commands: Commands) -> None:
    group = commands.add_parser("space", help="usage.space", description="usage.space")
    actions = group.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, run: Callable[[Options], int | None], summary: str) -> Parser:
        parser = add_command(actions, name, run, summary, uses_folder=False)
        parser.add_argument(
            "--spaces", type=Path, metavar="ROOT", required=True, help="usage.spaces"
        )
        return parser

    invite = action("invite", _invite, "usage.space_invite")
    invite.add_argument("--uses", type=int, default=1, metavar="N", help="usage.uses")
    invite.add_argument("--days", type=int, default=7, metavar="N", help="usage.days")
    invite.add_argument("--public-url", metavar="URL", help="usage.invitation_url")
    invite.add_argument("--withdraw", action="store_true", help="usage.withdraw")
    action("list", _list, "usage.space_list")
    for parser in (
        action("add", _add, "usage.space_add"),
        action("password", _password, "usage.space_password"),
    ):
        parser.add_argument("name", metavar="NAME", help="usage.sign_in_name")
        parser.add_argument("--stdin", action="store_true", help="usage.stdin")
    erase = action("erase", _erase, "usage.space_erase")
    erase.add_argument("space", metavar="ID", help="usage.space_id")
    erase.add_argument("--yes", action="store_true", help="usage.yes")
    backup = action("backup", _back_up, "usage.space_backup")
    backup.add_argument(
        "-o", "--output", type=Path, metavar="DIR", required=True, help="usage.server_copy"
    )


def _directory(options: Options, may_create: bool = False) -> "Directory":
    from trainer_app.records.spaces.directory import open_directory

    is_new, directory = not options.spaces.exists(), open_directory(options.spaces, may_create)
    warn(options, [say("cli.new_root", folder=str(directory.root))] if is_new else [])
    return directory


def _invite(options: Options) -> None:
    from trainer_app.records.spaces.invitations import invite, withdraw_invitations
    from trainer_app.web.address import checked_public_url

    url = checked_public_url(options.public_url) if options.public_url else ""
    directory = _directory(options, may_create=not options.withdraw)
    if options.withdraw:
        count = withdraw_invitations(directory, None)
        show(options, {"withdrawn": count}, [say("cli.withdrawn", count=count)])
        return
    link = url + invite(directory, options.uses, options.days)
    lines: list[Text] = [
        link,
        say("cli.invitation", count=options.uses, days=say("cli.days", count=options.days)),
    ]
    show(options, {"link": link}, lines if url else [*lines, say("cli.invitation_path")])


def _add(options: Options) -> None:
    from trainer_app.records.spaces.accounts import add_account

    password, directory = new_password(options, options.name), _directory(options, may_create=True)
    settings = {"language": options.lang} if options.lang else {}
    space = add_account(directory, options.name, password, None, **settings).space
    folder = str(directory.place_of(space))
    show(options, {"id": space, "folder": folder}, [f"{space}  {folder}"])


def _password(options: Options) -> None:
    from trainer_app.records.spaces.accounts import get_account, reset_password

    account = get_account(directory := _directory(options), options.name)
    reset_password(directory, account, new_password(options, account.name))
    said = say("cli.password_reset", name=account.name)
    show(options, {"password": "set", "id": account.space}, [said])


def _list(options: Options) -> None:
    from trainer_app.records.spaces.accounts import accounts_of

    directory, words = _directory(options), words_for(options)
    spaces, lines = [], []
    for space in directory.spaces():
        names = [account.name for account in accounts_of(directory, space)]
        pupils, folder = _count_pupils(directory, space), str(directory.place_of(space))
        spaces.append({"id": space, "folder": folder, "teachers": names, "pupils": pupils})
        size = words("cli.unreadable") if pupils is None else words("space.pupils", count=pupils)
        lines.append(f"{space}  {size}  {', '.join(names)}")
    show(options, {"spaces": spaces}, lines)


def _erase(options: Options) -> None:
    from trainer_app.records.spaces.accounts import accounts_of, get_account

    directory, space = _directory(options), options.space
    if not directory.has(space):
        space = get_account(directory, space).space
    names = ", ".join(account.name for account in accounts_of(directory, space))
    words, pupils = words_for(options), _count_pupils(directory, space)
    size = words("cli.unreadable") if pupils is None else words("space.pupils", count=pupils)
    confirm(options, words("cli.space_goes", space=space, pupils=size, names=names))
    directory.erase(space)
    show(options, {"erased": space}, [say("space.deleted")])


def _back_up(options: Options) -> int:
    from trainer_app.records.spaces.server_copy import copy_server

    done = copy_server(_directory(options), options.output)
    spaces = {"copied": done.copied, "unchanged": done.unchanged, "removed": done.removed}
    spaces["failed"] = list(done.failed)
    counts = {name: len(ids) for name, ids in spaces.items()}
    show(options, spaces, [say("server_copy.done", **counts)])
    for space, cause in done.failed.items():
        warn(options, [say("server_copy.failed", space=space, cause=cause)])
    return 1 if done.failed else 0


def _count_pupils(directory: "Directory", space: str) -> int | None:
    """None for a space that cannot be read."""
    from trainer_app.records.school.pupils import pupils_by_id

    with suppress(YamsError), closing(directory.open(space)) as folder:
        return len(pupils_by_id(folder))
    return None
