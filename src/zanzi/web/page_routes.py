"""The pages, and the files that they load."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

PAGES = Path(__file__).with_name("pages")
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'self'",
    "Cache-Control": "no-cache",
}


def serve_pages(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    @app.get("/play", include_in_schema=False)
    @app.get("/calibrate", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(PAGES / "index.html", headers=PAGE_HEADERS)

    app.mount("/pages", StaticFiles(directory=PAGES))
