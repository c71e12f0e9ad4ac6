"""The pocket edition that `yams site` has built, under a path of its own."""

from pathlib import Path

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles


def pocket_routes(base: str, built: Path) -> list[BaseRoute]:
    return [Mount(f"{base}/pocket", StaticFiles(directory=built, html=True))]
