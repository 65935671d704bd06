import re
from collections import Counter
from pathlib import Path

import diagrams

from tests.hardware.needs import need

PAGE = (Path(__file__).parents[2] / "hardware/parts.md").read_text(encoding="utf-8")


def test_the_prices_add_up_to_about_sixty_euros():
    totals = []
    for table in PAGE.split("\n## ")[1:]:
        *prices, total = map(float, re.findall(r"\| \**([\d.]+)\** \|$", table, re.MULTILINE))
        assert sum(prices) == total
        totals.append(total)
    assert 0 < sum(totals) <= 65


def test_everything_that_is_wired_is_listed():
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"^\|([^|]+)\|", PAGE, re.MULTILINE))))
    assert set(diagrams.harness(*diagrams.DIAGRAMS)["connectors"]) - listed == {"Pi", "Ground"}


def test_screws_and_panes_are_those_of_the_cad():
    need("build123d")
    from cad import chamber, screws

    for length, count in Counter(screw.length for screw in screws.SCREWS + screws.PLUNGERS).items():
        assert f" {count} M3 x {length}," in PAGE
    assert f"{chamber.PANE_WIDTH:.0f} x {chamber.PANE_HEIGHT:.0f} mm" in PAGE
