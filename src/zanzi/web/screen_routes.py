"""Button, knob and touch, and the screen that they drive."""

from collections.abc import Callable
from concurrent.futures import Future

from fastapi import APIRouter, Response
from pydantic import Field

from zanzi.table.console.console import Console
from zanzi.table.console.screen import Screen
from zanzi.table.receipts import Caller
from zanzi.table.refusals import NotNow
from zanzi.vision import annotate, files, target
from zanzi.web.bodies import Body
from zanzi.web.callers import Command, InLanguage, TheCommand, TheConsole

router = APIRouter(tags=["tower"])


class Knob(Body):
    turn: int = Field(0, ge=-100, le=100, description="Clicks, clockwise.")
    push: bool = False


class Selection(Body):
    item: str | None = Field(None, max_length=200, description="By default, the highlighted one.")


class Name(Body):
    seat: int
    name: str


def _on_screen(
    command: Command, console: Console, act: Callable[[], object], wait: bool = False
) -> Response:
    receipts = command.table.records.receipts

    def run(caller: Caller) -> Screen:
        begun = act()
        screen = console.screen(caller.language)
        receipts.keep(caller, screen)  # already, in case the throw is cut short
        if wait and isinstance(begun, Future):
            try:
                begun.result()
            except NotNow as refusal:
                receipts.keep(caller, refusal)
                raise
            screen = console.screen(caller.language)
            receipts.keep(caller, screen)
        return screen

    return command.once(run)


@router.post("/tower/button", response_model=Screen)
def press_button(command: TheCommand, console: TheConsole) -> Response:
    """What the physical button does. If that is a throw, answers once the dice are read."""
    return _on_screen(command, console, console.press, wait=True)


@router.post("/tower/knob", response_model=Screen)
def use_knob(body: Knob, command: TheCommand, console: TheConsole) -> Response:
    """Turning moves the highlight. Pushing opens the menu, or goes back."""

    def act() -> None:
        console.turn(body.turn)
        if body.push:
            console.push()

    return _on_screen(command, console, act)


# These serve the pages alone, and may change with them.


@router.get("/screen", include_in_schema=False)
def get_screen(console: TheConsole, language: InLanguage) -> Screen:
    return console.screen(language)


@router.get("/screen/picture", include_in_schema=False)
def get_live_picture(console: TheConsole) -> Response:
    jpeg = files.as_jpeg(annotate.with_card(console.live_picture()))
    return Response(jpeg, headers={"Cache-Control": "no-store"}, media_type="image/jpeg")


@router.get("/screen/card.svg", include_in_schema=False)
def get_card() -> Response:
    return Response(target.as_svg(), media_type="image/svg+xml")


@router.post("/screen/select", include_in_schema=False)
def select(body: Selection, command: TheCommand, console: TheConsole) -> Response:
    return _on_screen(command, console, lambda: console.press(body.item))


@router.post("/screen/calibrate", include_in_schema=False)
def calibrate(command: TheCommand, console: TheConsole) -> Response:
    return _on_screen(command, console, lambda: console.open_upkeep("calibrate"))


@router.post("/screen/name", include_in_schema=False)
def rename(body: Name, command: TheCommand, console: TheConsole) -> Response:
    return _on_screen(command, console, lambda: console.rename(body.seat, body.name))
