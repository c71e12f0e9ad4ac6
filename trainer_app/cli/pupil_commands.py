"""`yams pupil …`."""

from exercises.messages import say
from trainer_app.cli.terminal import Commands, Options, add_command, open_folder, show
from trainer_app.content import DEFAULT_LEVEL


def add_to(commands: Commands) -> None:
    group = commands.add_parser("pupil", help="manage pupils")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    add = add_command(actions, "add", _add, "add a pupil, who plays in the language of --lang")
    add.add_argument("name", metavar="NAME")
    add.add_argument("--level", default=DEFAULT_LEVEL, help="cp, ce1, ce2 or cm")
    add.add_argument("--class", dest="class_name", default="", metavar="CLASS")


def _add(options: Options) -> None:
    from trainer_app.records.access import link_of
    from trainer_app.records.pupils import Pupil, add_pupil
    from trainer_app.records.settings import read_settings

    folder = open_folder(options)
    language = options.lang or read_settings(folder).language
    pupil = add_pupil(folder, Pupil("", options.name, options.class_name, options.level, language))
    added = {"id": pupil.id, "name": pupil.name, "link": link_of(folder, pupil.id)}
    show(options, added, [say("cli.added", **added)])
