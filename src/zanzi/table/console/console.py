"""Follows the table from page to page, and obeys button, knob and touch."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from zanzi.table.console.autopilot import Autopilot
from zanzi.table.console.calibrating import Calibrating
from zanzi.table.console.lobby import Home
from zanzi.table.console.page import Item, Layout, Page
from zanzi.table.console.play import page_for
from zanzi.table.console.screen import Screen, ScreenItem
from zanzi.table.console.set_up import SetUp
from zanzi.table.match import Match
from zanzi.table.refusals import NotNow, Refusal
from zanzi.table.table import Table
from zanzi.table.thrower import BUSY
from zanzi.text import Language, Text
from zanzi.vision.crops import Picture

IN_A_MATCH = Text("Pause or finish the match first.", "Mettez d'abord la partie en pause.")


class Console:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._page: Page = Home(table)
        self._match: Match | None = None
        self._moment: object = None  # what the page was made for
        self._complaint: Text | None = None
        self._language: Language = "en"  # of the last display drawn
        self._autopilot = Autopilot(table, lambda: self._page.scene == "match")
        if rig := table.thrower.rig:
            rig.controls.button.when_closed = self._button_pressed
            rig.controls.knob_push.when_closed = self.push
            rig.controls.when_turned = self.turn

    def _button_pressed(self) -> None:
        with contextlib.suppress(Refusal):  # the screen says why
            self.press()

    def press(self, item_id: str | None = None) -> Future[Any] | None:
        """Run an item, by default the highlighted one. Returns any work that it began."""
        with self._acting():
            if self._table.thrower.busy:
                raise NotNow(BUSY)
            layout = self._layout()
            item = self._highlighted(layout)
            if item_id is not None:
                item = next((each for each in layout.items if each.id == item_id), item)
                if item.id != item_id:
                    raise NotNow(f"The screen does not offer {item_id!r} now.")
            self._page.highlighted = (item_id and item.after_touch) or item.id
            try:
                result = item.run()
            except Refusal as refusal:
                self._complaint = refusal.text
                raise
            if isinstance(result, Page):
                self._page = result
            self._autopilot.follow(result)
            return result if isinstance(result, Future) else None

    def turn(self, clicks: int) -> None:
        with self._acting():
            layout = self._layout()
            place = layout.items.index(self._highlighted(layout)) + clicks
            self._page.highlighted = layout.items[place % len(layout.items)].id

    def push(self) -> None:
        with self._acting():
            self._page = self._page.pushed()

    def rename(self, seat: int, name: str) -> None:
        with self._acting():
            if not isinstance(self._page, SetUp):
                raise NotNow("No game is being set up.")
            self._page.rename(seat, name)

    def open_upkeep(self, item_id: str) -> None:
        """From wherever the screen is, unless a match is on it."""
        with self._acting():
            if self._match and self._match.waiting:
                self._complaint = IN_A_MATCH
                raise NotNow(IN_A_MATCH)
            self._table.featured = None
            self._follow()
            self._page = Home(self._table)
            self.press("upkeep")
            self.press(item_id)

    def live_picture(self) -> Picture:
        """Only while calibrating: at any other time it could show a hidden throw."""
        with self._table.lock:
            self._follow()
            if not isinstance(self._page, Calibrating):
                raise NotNow("The live picture is shown while calibrating.")
            peek = self._table.thrower.peek(self._page.arrangement)
        return peek.result()

    def screen(self, language: Language) -> Screen:
        table = self._table
        with table.lock:
            self._follow()
            self._language = language
            layout, match = self._layout(), self._match
            tower = table.thrower.document(language)
            latest = table.records.throws.latest(match.setup.id if match else None)
            return Screen(
                scene=self._page.scene,
                title=layout.title.said(language),
                prompt=layout.prompt.said(language) if layout.prompt else None,
                items=[ScreenItem.of(item, language) for item in layout.items],
                highlighted=self._highlighted(layout).id,
                notice=self._complaint.said(language) if self._complaint else tower.notice,
                prose=[text.said(language) for text in layout.prose],
                names=list(layout.names),
                typed=None if layout.typed is None else list(layout.typed),
                kind=match.referee.game.card.kind if match else layout.kind or tower.dice.kind,
                tower=tower,
                match=table.records.matches.document(match.setup.id, language) if match else None,
                throw=latest.throw.public if latest else None,
            )

    @contextlib.contextmanager
    def _acting(self) -> Iterator[None]:
        with self._table.lock:
            self._follow()
            self._complaint = None
            try:
                yield
            finally:
                self._table.records.feed.wake()

    def _follow(self) -> None:
        table = self._table
        match = table.featured_match()
        moment = match and (match, match.entries, table.thrower.left_inside)
        if moment != self._moment:
            names = self._match.setup.people if self._match else ()
            self._page = page_for(table, match) if match else Home(table, names)
            if match is self._match:  # else it may tell of a step that could not be saved
                self._complaint = None
            self._match, self._moment = match, moment

    def _layout(self) -> Layout:
        if isinstance(self._page, SetUp):
            self._page.language = self._language
        return self._page.layout()

    def _highlighted(self, layout: Layout) -> Item:
        return next((i for i in layout.items if i.id == self._page.highlighted), layout.items[0])
