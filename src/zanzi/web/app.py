"""Puts routes and pages together."""

from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from zanzi.table.access.access import Access
from zanzi.table.console.console import Console
from zanzi.table.table import Table
from zanzi.web import (
    fairness_routes,
    history_routes,
    match_routes,
    problems,
    screen_routes,
    streams,
    tower_routes,
)
from zanzi.web.access import routes as access_routes
from zanzi.web.guard import Guard
from zanzi.web.page_routes import serve_pages

ROUTES = (
    tower_routes,
    screen_routes,
    match_routes,
    history_routes,
    streams,
    fairness_routes,
    access_routes,
)
# It only tells OpenAPI of tokens. The guard checks them.
TOKEN = HTTPBearer(
    scheme_name="token",
    description="From `zanzi token add`. The tower's own machine needs none.",
    auto_error=False,
)


def create_app(
    table: Table, console: Console | None = None, access: Access | None = None
) -> FastAPI:
    app: FastAPI = FastAPIOffline(
        title="Zanzi",
        summary="Real dice, shaken, read and refereed.",
        version=version("zanzi"),
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # else it asks a site on the internet
        generate_unique_id_function=lambda route: route.name,
    )
    access = access or Access(table.records.folder)
    app.state.table, app.state.access = table, access
    app.state.console = console or Console(table, access)
    app.add_middleware(Guard, access)
    problems.answer_errors(app)
    for routes in ROUTES:
        app.include_router(
            routes.router,
            prefix="/api/v1",
            responses=problems.DOCUMENTED,
            dependencies=[Depends(TOKEN)],
        )
    app.include_router(access_routes.pages)
    app.include_router(fairness_routes.pages)
    serve_pages(app)
    return app
