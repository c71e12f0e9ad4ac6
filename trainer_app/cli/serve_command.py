"""`yams serve`."""

from exercises.messages import YamsError
from trainer_app.cli.terminal import Commands, Options, add_command, open_folder, words_for


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "serve", _serve, "run the app")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a classroom")
    parser.add_argument(
        "--classroom", action="store_true", help="ask for picture codes on loopback too"
    )
    parser.add_argument("--public-url", metavar="URL", help="the address of a proxy in front")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _serve(options: Options) -> None:
    if options.port is not None and not 0 <= options.port <= 65535:
        raise YamsError("error.port_taken", port=options.port)
    from trainer_app.web.address import Address, checked_public_url

    public_url = "" if options.public_url is None else checked_public_url(options.public_url)
    address = Address(options.host or "0.0.0.0", options.port or 0, public_url, options.classroom)
    folder = open_folder(options)
    from trainer_app.server.run import serve

    serve(folder, address, options.port is None, not options.no_browser, words_for(options))
