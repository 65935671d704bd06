"""Outside programs that some tests need."""

import os
import shutil

import pytest


def require(name):
    """Its path. Without it the test is skipped, unless ZANZI_REQUIRE_TOOLS=1."""
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/local/sbin"):
        return found
    missing = pytest.fail if os.environ.get("ZANZI_REQUIRE_TOOLS") == "1" else pytest.skip
    missing(f"{name} is not installed")
