import os

import pytest


def need(module):
    """From the `cad` extra."""
    if os.environ.get("ZANZI_REQUIRE_TOOLS") != "1":
        pytest.importorskip(module)
