"""Puts routes and pages together."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from zanzi.table.console.console import Console
from zanzi.table.table import Table
from zanzi.web import match_routes, problems, streams, tower_routes
from zanzi.web.guard import Guard

PAGES = Path(__file__).with_name("pages")
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'self'",
    "Cache-Control": "no-cache",
}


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
    for routes in (tower_routes, match_routes, streams):
        app.include_router(routes.router, prefix="/api/v1", responses=problems.DOCUMENTED)

    @app.get("/", include_in_schema=False)
    @app.get("/play", include_in_schema=False)
    @app.get("/calibrate", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(PAGES / "index.html", headers=PAGE_HEADERS)

    app.mount("/pages", StaticFiles(directory=PAGES))
    return app
