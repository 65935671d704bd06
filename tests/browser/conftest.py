import os
import shutil
import socket
import threading

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from zanzi.cli.serve import Server
from zanzi.sim.twin import Twin
from zanzi.table.records import Records
from zanzi.table.table import Table
from zanzi.tower.settings import Settings

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        try:
            launched = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        except Error as error:
            if os.environ.get("ZANZI_REQUIRE_BROWSER"):
                raise
            pytest.skip(f"Chromium does not start, so the pages are untested: {error}")
        yield launched
        launched.close()


class Site:
    """The server on the twin, in this process so that a test can reach the pins."""

    def __init__(self, folder):
        self.twin = Twin(Settings(), seed=2)
        self.table = Table(Records(folder), self.twin.rig)
        self._server = Server(self.table)
        self.console = self._server.config.app.state.console
        listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()

    def close(self):
        if self._thread.is_alive():
            self._server.leave()
            self._thread.join()
            self.table.close()


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.close()


@pytest.fixture
def page(browser, site):
    context = browser.new_context(viewport={"width": 800, "height": 480}, has_touch=True)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda it: it.url.startswith(site.address) or errors.append(it.url))
    page.goto(site.address)
    expect(page.locator("body")).to_have_attribute("data-scene", "home")
    yield page
    context.close()
    assert errors == []
