import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.devices import Devices
from tests.browser.site import Site
from tests.support.stage import Stage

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
            if os.environ.get("ZANZI_REQUIRE_BROWSER") or os.environ.get("ZANZI_REQUIRE_TOOLS"):
                raise
            pytest.skip(f"Chromium does not start, so the pages are untested: {error}")
        yield launched
        launched.close()


@pytest.fixture
def tower(request):
    return request.param() if hasattr(request, "param") else Stage("6-6-6")


@pytest.fixture
def site(tmp_path, tower):
    site = Site(tmp_path, tower)
    yield site
    site.close()


@pytest.fixture
def devices(browser, site):
    devices = Devices(browser, site)
    yield devices
    devices.close()
    assert devices.errors == []


@pytest.fixture
def page(devices):
    """The tower's own display."""
    return devices.display()
