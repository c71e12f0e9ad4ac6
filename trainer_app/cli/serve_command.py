"""`yams serve`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.messages import YamsError
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    is_confirmed,
    open_folder,
    start_in_language,
    warn,
    words_for,
)
from trainer_app.cores import keep_to_one_core

if TYPE_CHECKING:
    from trainer_app.records.storage.folder import Folder
    from trainer_app.web.address import Address


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "serve", _serve, "usage.serve")
    parser.add_argument("--host", help="usage.host")
    parser.add_argument("--classroom", action="store_true", help="usage.classroom")
    parser.add_argument("--public-url", metavar="URL", help="usage.public_url")
    parser.add_argument("--port", type=int, help="usage.port")
    parser.add_argument("--no-browser", action="store_true", help="usage.no_browser")
    parser.add_argument("--spaces", type=Path, metavar="ROOT", help="usage.spaces")
    parser.add_argument("--site", type=Path, metavar="DIR", help="usage.serve_site")
    parser.add_argument("--run-by", metavar="TEXT", default="", help="usage.run_by")
    # What `yams` alone adds: a second double click opens the app that is running.
    parser.add_argument("--or-open", action="store_true", help=argparse.SUPPRESS)


def _serve(options: Options) -> None:
    if options.port is not None and not 0 <= options.port <= 65535:
        raise YamsError("error.port_taken", port=str(options.port))
    from trainer_app.web.address import EVERY_NETWORK, THIS_COMPUTER, Address, checked_public_url

    if options.site and not (options.site / "index.html").is_file():
        raise YamsError("cli.no_site", folder=str(options.site))
    wanted = Address(
        THIS_COMPUTER if options.host is None else options.host or EVERY_NETWORK,
        options.port or 0,
        "" if options.public_url is None else checked_public_url(options.public_url),
        options.classroom,
        has_pocket=bool(options.site),
        run_by=options.run_by,
    )
    (_serve_spaces if options.spaces else _serve_folder)(options, wanted)


def _serve_spaces(options: Options, wanted: "Address") -> None:
    from trainer_app.records.spaces.directory import open_directory
    from trainer_app.server.claim import claim_root

    if options.data or options.classroom:
        other = "--data" if options.data else "--classroom"
        raise YamsError("usage.not_together", name="--spaces", other=other)
    if wanted.is_beyond_loopback and not wanted.public_url:
        raise YamsError("cli.needs_public_url")
    directory = open_directory(options.spaces, may_create=True)
    keep_to_one_core()
    with claim_root(directory.root, wanted, options.port is None) as (listener, address):
        from trainer_app.server.run import serve
        from trainer_app.web.sites import many_spaces

        serve(many_spaces(directory, address), listener, options.site, False, words_for(options))


def _serve_folder(options: Options, wanted: "Address") -> None:
    import webbrowser

    from trainer_app.records.school.tablets import was_left_open
    from trainer_app.server.claim import AlreadyServingError, claim
    from trainer_app.web.address import EVERY_NETWORK

    folder, words = open_folder(options), words_for(options)
    _require_sound_store(options, folder)
    start_in_language(options, folder)
    if options.host is None and not wanted.public_url and was_left_open(folder):
        wanted = replace(wanted, host=EVERY_NETWORK)
    try:
        with claim(folder, wanted, any_port=options.port is None) as (listener, address):
            from trainer_app.server.run import serve
            from trainer_app.web.hosting import Site
            from trainer_app.web.sites import Sites

            folder.serve_many()
            sites = Sites(Site(folder, address, listener.move_to))
            serve(sites, listener, options.site, not options.no_browser, words)
    except AlreadyServingError as running:
        names_a_set_up = options.host is not None or wanted.public_url or options.classroom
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
