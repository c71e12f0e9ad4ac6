"""Every route of ours. Streamlit answers the other addresses."""

from collections.abc import Callable
from pathlib import Path

from starlette.routing import BaseRoute

from trainer_app.server.front_page import front_routes
from trainer_app.server.health import health_route
from trainer_app.server.light_page import light_page_routes
from trainer_app.server.pocket_routes import pocket_routes
from trainer_app.server.projector_routes import projector_routes
from trainer_app.server.pupil_routes import pupil_routes
from trainer_app.server.quitting import quit_route
from trainer_app.server.sync_route import sync_routes
from trainer_app.server.tablet_route import tablet_route
from trainer_app.teacher.routes.endpoints import teacher_routes
from trainer_app.teacher.sign_in.account_routes import account_routes
from trainer_app.teacher.sign_in.password_routes import password_routes
from trainer_app.web.sites import Sites


def all_routes(sites: Sites, pocket: Path | None, stop: Callable[[], None]) -> list[BaseRoute]:
    base = sites.front.address.base
    return [
        *pupil_routes(sites),
        *sync_routes(sites),
        *light_page_routes(base),
        *(pocket_routes(base, pocket) if pocket else []),
        *projector_routes(base),
        quit_route(sites.front, stop),
        tablet_route(sites),
        *password_routes(base),
        *(account_routes(sites) if sites.directory else []),
        *teacher_routes(base),
        health_route(sites.front),
        *(front_routes(base) if sites.directory else []),
    ]
