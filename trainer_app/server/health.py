"""A route for a monitor. It says whether answers can be stored, and nothing about anyone."""

import os
import shutil

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.spaces.accounts import find_account
from trainer_app.records.storage.store import StorageError
from trainer_app.web.hosting import Site
from trainer_app.web.replies import PRIVATE

LEAST_FREE_BYTES = 1_000_000


def health_route(site: Site) -> Route:
    def health(_: Request) -> Response:
        root, directory = site.shared.root, site.shared.directory
        try:
            # A damaged space is no fault of the server's.
            find_account(directory, "") if directory else find_pupil(site.folder, "")
            is_well = os.access(root, os.W_OK) and shutil.disk_usage(root).free > LEAST_FREE_BYTES
        except (StorageError, OSError):
            is_well = False
        return JSONResponse(
            {"status": "ok" if is_well else "storage"}, 200 if is_well else 503, PRIVATE
        )

    return Route(f"{site.address.base}/health", health)
