"""`yams site`."""

from pathlib import Path

from exercises.messages import say
from trainer_app.cli.terminal import Commands, Options, add_command, show


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "site", _build, "usage.site", uses_folder=False)
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", required=True)


def _build(options: Options) -> None:
    from platformdirs import user_cache_path

    from trainer_app.pocket.site import build_site

    site = build_site(options.output, user_cache_path("yams", appauthor=False))
    folder, size = str(options.output), sum(map(len, site.values()))
    built = {"folder": folder, "files": len(site), "bytes": size}
    show(options, built, [say("pocket.built", folder=folder)])
