"""Puts routes and pages together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from zanzi.table.console.console import Console
from zanzi.table.table import Table
from zanzi.web import history_routes, match_routes, problems, screen_routes, streams, tower_routes
from zanzi.web.guard import Guard
from zanzi.web.page_routes import serve_pages


def create_app(table: Table) -> FastAPI:
    app: FastAPI = FastAPIOffline(
        title="Zanzi",
        summary="Real dice, shaken, read and refereed.",
        version=version("zanzi"),
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.table, app.state.console = table, Console(table)
    app.add_middleware(Guard)
    problems.answer_errors(app)
    for routes in (tower_routes, screen_routes, match_routes, history_routes, streams):
        app.include_router(routes.router, prefix="/api/v1", responses=problems.DOCUMENTED)

    serve_pages(app)
    return app
