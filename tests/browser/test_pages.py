import pytest
from playwright.sync_api import expect

from zanzi.table.log import Deed

MARKUP = "<img src=x onerror=alert(1)>{0}"


def tap(page, *items):
    for item in items:
        expect(page.locator("body")).to_have_attribute("data-state", "idle")
        page.locator(f'button[data-item="{item}"]').tap()


def test_a_turn_by_touch_with_a_name_that_stays_text(page):
    tap(page, "game:yam")
    page.locator("#names input").first.fill(MARKUP)
    tap(page, "first", "start")
    expect(page.locator("#turn h2")).to_have_text(MARKUP)
    page.locator("#button").tap()
    tap(page, "die:0", "keep")
    expect(page.locator("#log li").first).to_contain_text(f"{MARKUP} throws")
    expect(page.locator("body")).to_have_attribute("data-version", "4")
    tap(page, "score:brelan")
    expect(page.locator("#turn h2")).to_have_text("Player 2")


def test_a_round_by_keyboard_with_typed_dice(page):
    down = "ArrowDown"
    for key in [down, " ", down, down, " ", down, " ", " ", "ArrowUp", "ArrowUp", "ArrowUp", " "]:
        page.keyboard.press(key)
    for key in ["4", "2", "6", "Backspace", "1", " ", "2", "2", "1", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#players b")).to_have_text(["5", "15"])


def test_space_throws(page, site):
    site.table.start("421", ["A", "B"], {"first_player": "A"})
    expect(page.locator("#button")).to_have_text("Throw 3 dice")
    page.keyboard.press(" ")
    expect(page.locator("#turn h2")).to_have_text("B")
    expect(page.locator("#badges")).to_contain_text("imulated")


def test_an_open_door_and_a_lost_server_are_shown(page, site):
    tap(page, "roll")
    site.twin.pins.set_door(closed=False)
    tap(page, "throw")
    expect(page.locator("#notice")).to_contain_text("door")
    site.close()
    expect(page.locator("body")).to_have_attribute("data-state", "offline")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("width", "height"), [(800, 480), (1920, 1080)])
@pytest.mark.parametrize("players", [2, 4])
def test_a_whole_yam_sheet_fits_the_screen(page, site, width, height, language, players):
    names = ["Anne-Charlotte", "Bob", "Chloé", "Dmitri"][:players]
    match = site.table.start("yam", names, {"first_player": "Bob", "rules": "standard"}, "typed")
    site.table.step(match.id, Deed(type="typed", values=(3, 3, 3, 5, 5)))
    site.table.featured = match.id
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{site.address}/?lang={language}")
    offers = page.locator(".offer")
    expect(offers).to_have_count(13)
    for element in [*offers.all(), page.locator("#button"), page.locator('[data-item="keep"]')]:
        expect(element).to_be_in_viewport(ratio=0.95, timeout=2000)


def test_calibrating_shows_the_live_picture(page, site):
    page.goto(f"{site.address}/calibrate")
    expect(page.locator("#live")).to_have_js_property("naturalWidth", 1280)
    for step in range(1, 7):
        expect(page.locator("#turn h2")).to_have_text(f"Step {step} of 6")
        tap(page, "take")
    expect(page.locator("#turn h2")).to_have_text("Saved")
