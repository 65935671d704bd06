"""Searches a picture for dice, and looks closer for as long as that turns up more."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from zanzi.vision.classify.die import Candidate, Viewer
from zanzi.vision.detect import stray_pips
from zanzi.vision.detect.finder import Finder, without_repeats
from zanzi.vision.detect.select import select_dice
from zanzi.vision.spot import Spot
from zanzi.vision.thresholds import CLUMPED, CROWDED, LEAST_SPAN, LIKELY, POSSIBLE

# Long sides at which a picture is searched, in pixels: for most dice, for smaller ones, for the
# smallest, and for one that fills it. Then the side of the square round a die, three spans wide.
QUICK, USUAL, FINE, COARSE = 256, 384, 640, 128
AROUND = 160


class Search:
    """`dice` are from left to right. `perhaps_more` says whether anything else may be one.

    The search stops at `count`: to go on would be to reread a doubtful die until it seemed sure.
    """

    def __init__(
        self,
        finder: Finder,
        viewer: Viewer,
        count: int | None = None,
        on_floor: Callable[[Spot], bool] = bool,
    ) -> None:
        self._finder, self._viewer, self._count, self._on_floor = finder, viewer, count, on_floor
        self._candidates: list[Candidate] = []
        self._searched_around: list[Spot] = []
        self.dice: list[Candidate] = []
        self.perhaps_more = False
        self._quick = finder.search(viewer.picture, QUICK)
        self._search_whole()
        if len(self.dice) != count:
            self._search_clumps()
        known = 0
        while len(self.dice) > known and len(self.dice) != count:
            known = len(self.dice)
            self._search_crowds()
            self._search_stray_pips()

    def _search_whole(self) -> None:
        """At the least size that shows the dice well, then at the others while any is missing."""
        picture, quick, searches = self._viewer.picture, self._quick, {QUICK: self._quick}
        # One or two spots may be a row of small dice, however plain they seem.
        is_whole = quick.is_plain and (len(quick.spots) > 2 or len(quick.spots) == self._count)
        if not is_whole and quick.least_span < 2 * LEAST_SPAN:
            searches[USUAL] = self._finder.search(picture, USUAL)
            if searches[USUAL].least_span < LEAST_SPAN:
                searches[FINE] = self._finder.search(picture, FINE)
        for found in reversed(searches.values()):
            self._examine(found.spots)
        for side in (USUAL, FINE, COARSE):
            if side not in searches and len(self.dice) < (self._count or 1):
                self._examine(self._finder.search(picture, side).spots)

    def _search_clumps(self) -> None:
        """Spots too large for one die: a tray is found as one thing, and so are dice that touch."""
        least = min((die.spot.span for die in self.dice if die.is_sure), default=0)
        large = [
            each.found_at
            for each in self._candidates
            if each.found_at.score > LIKELY
            and each.found_at.span > CLUMPED * (each.spot.span if each.is_sure else least)
        ]
        for outer in without_repeats(large):
            self._examine_within(outer, QUICK, outer.span / CLUMPED)

    def _search_crowds(self) -> None:
        """Among dice that are close together, where the finder may have passed over one."""
        spots = [die.spot for die in self.dice]
        for spot in spots if not self._quick.is_plain else ():
            is_crowded = any(0 < spot.spans_from(other) < CROWDED for other in spots)
            if is_crowded and not any(map(spot.repeats, self._searched_around)):
                self._searched_around.append(spot)
                self._examine_within(replace(spot, span=3 * spot.span), AROUND, spot.span * CLUMPED)

    def _search_stray_pips(self) -> None:
        """Plain pips that lead to no die are a reason to doubt."""
        known = [die.spot for die in self.dice]
        if any(die.kind == "d6" for die in self.dice):
            strays = stray_pips.find(self._viewer.picture, known)
            self._examine(strays.spots, pipped=True)
            self.perhaps_more |= strays.are_plain and len(self.dice) <= len(known)

    def _examine_within(self, outer: Spot, side: int, largest: float) -> None:
        spots = self._finder.search_within(self._viewer.picture, outer, side)
        self._examine(spot for spot in spots if spot.span < largest)

    def _examine(self, spots: Iterable[Spot], pipped: bool = False) -> None:
        known = [die.spot for die in self.dice if die.is_sure]
        new = [spot for spot in spots if self._on_floor(spot) and not any(map(spot.repeats, known))]
        worth_reading = []
        for each in sorted(self._viewer.glance(new), key=lambda each: -each.likeness):
            if any(map(each.spot.repeats, known)) or (pipped and each.kind != "d6"):
                continue
            self._candidates.append(each)
            if each.promise >= POSSIBLE:
                worth_reading.append(each)
                known.append(each.spot)
        self._viewer.read(worth_reading)
        self.dice, self.perhaps_more = select_dice(self._candidates)
