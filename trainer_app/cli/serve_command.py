"""`yams serve`."""

import argparse
from typing import TYPE_CHECKING

from exercises.messages import YamsError
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    is_confirmed,
    open_folder,
    warn,
    words_for,
)

if TYPE_CHECKING:
    from trainer_app.records.storage.folder import Folder


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "serve", _serve, "usage.serve")
    parser.add_argument("--host", help="usage.host")
    parser.add_argument("--classroom", action="store_true", help="usage.classroom")
    parser.add_argument("--public-url", metavar="URL", help="usage.public_url")
    parser.add_argument("--port", type=int, help="usage.port")
    parser.add_argument("--no-browser", action="store_true", help="usage.no_browser")
    # What `yams` alone adds: a second double click opens the app that is running.
    parser.add_argument("--or-open", action="store_true", help=argparse.SUPPRESS)


def _serve(options: Options) -> None:
    if options.port is not None and not 0 <= options.port <= 65535:
        raise YamsError("error.port_taken", port=options.port)
    import webbrowser

    from trainer_app.records.school.tablets import was_left_open
    from trainer_app.server.claim import AlreadyServingError, claim
    from trainer_app.web.address import EVERY_NETWORK, THIS_COMPUTER, Address, checked_public_url

    public_url = "" if options.public_url is None else checked_public_url(options.public_url)
    folder, words = open_folder(options), words_for(options)
    _require_sound_store(options, folder)
    if options.host is not None:
        host = options.host or EVERY_NETWORK
    else:
        host = EVERY_NETWORK if not public_url and was_left_open(folder) else THIS_COMPUTER
    wanted = Address(host, options.port or 0, public_url, options.classroom)
    try:
        with claim(folder, wanted, any_port=options.port is None) as (listener, address):
            from trainer_app.server.run import serve

            serve(folder, address, listener, not options.no_browser, words)
    except AlreadyServingError as running:
        names_a_set_up = options.host is not None or public_url or options.classroom
        if names_a_set_up or not options.or_open or not running.url.startswith("http"):
            raise
        print(words("quit.already_open", url=running.url), flush=True)
        if not options.no_browser:
            webbrowser.open(running.url)


def _require_sound_store(options: Options, folder: "Folder") -> None:
    """A teacher who starts Yams with a double click is offered the repair in its window."""
    from trainer_app.records.upkeep.check import NEEDS_REBUILDING, require_sound

    try:
        require_sound(folder, "quick_check")
    except YamsError as error:
        words = words_for(options)
        question = f"{words.of(error.message)} {words('store.repair_now')}"
        if error.message.key not in NEEDS_REBUILDING or not is_confirmed(options, question):
            raise
        from trainer_app.records.upkeep.repair import repair

        warn(options, repair(folder))
