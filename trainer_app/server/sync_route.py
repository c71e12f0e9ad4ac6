"""The route that a pocket edition syncs with."""

from starlette.routing import BaseRoute

from trainer_app.web.sites import Sites


def sync_routes(sites: Sites) -> list[BaseRoute]:
    return []
