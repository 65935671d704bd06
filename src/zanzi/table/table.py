"""The commands that button, knob, pages and API all send."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

from zanzi.dice import DiceSet, Keeping, Kind
from zanzi.dimensions import MOST_DICE
from zanzi.games.asks import Choose, Throw
from zanzi.games.bots import Bot
from zanzi.games.options import SetupError
from zanzi.games.referee import Referee
from zanzi.table import attempts, catalogue, documents
from zanzi.table.attempts import Answer, Order
from zanzi.table.log import Deed, Setup
from zanzi.table.match import Match
from zanzi.table.matches import ReadOnly
from zanzi.table.players import check_names
from zanzi.table.receipts import Caller
from zanzi.table.records import Records, new_id
from zanzi.table.refusals import Invalid, NotNow
from zanzi.table.thrower import BUSY, Thrower
from zanzi.text import Text
from zanzi.tower.cycle import Cycle, Need
from zanzi.tower.faults import TowerFault
from zanzi.tower.rig import Rig

ANYONE = Caller()
TAKEN = Text(
    "Match {} holds the tower: pause, finish or abandon it first.",
    "La partie {} occupe la tour : mettez-la en pause, finissez-la ou abandonnez-la.",
)
UNREAD = Text(
    "The dice have been shaken: they must be read first.",
    "Les dés ont été lancés : il faut d'abord les lire.",
)
HIDDEN_INSIDE = Text(
    "A hidden throw lies in the tower: make any other throw first.",
    "Un lancer caché repose dans la tour : faites d'abord un autre lancer.",
)


class Table:
    def __init__(self, records: Records, tower: Rig | TowerFault) -> None:
        self.records, self.lock = records, records.lock
        self.thrower = Thrower(tower, records)
        self._recover()
        playing = records.matches.page("en", 1, status="playing", paused=False)
        # The match for the scoreboard.
        self.featured = records.matches.holder or (playing[0].id if playing else None)
        if rig := self.thrower.rig:
            rig.controls.door.when_opened = lambda: self.thrower.door_moved(closed=False)
            rig.controls.door.when_closed = self._door_closed

    def _recover(self) -> None:
        with self.records.transaction():
            holder = self.records.matches.holder
            if holder and self.records.matches.document(holder, "en").read_only:
                self.records.matches.release_tower()
                self._drop_open_attempt("Its match no longer replays.")
            attempts.recover(self.records)

    def start(
        self, game: str, players: Sequence[str], options: Mapping[str, Any],
        dice: documents.DiceSource = "tower", keeping: Keeping = "sealed", caller: Caller = ANYONE,
        bots: Mapping[str, Bot] | None = None, coach: bool = False,
    ) -> documents.Match:  # fmt: skip
        check_names(players)
        try:
            trial = Referee.start(catalogue.find(game), players, options).game
        except SetupError as error:
            raise Invalid(str(error)) from error
        for name in set(bots or ()) - set(players):
            raise Invalid(f"The bot {name!r} is not among the players.")
        setup = Setup(
            id=new_id(), game=game, players=list(players), options=trial.options, dice=dice,
            keeping=keeping, bots=dict(bots or {}), coach=coach, started=self.records.now(),
        )  # fmt: skip
        if coach or "best" in setup.bots.values():  # so that its first move need not wait
            threading.Thread(target=trial.prepare, daemon=True).start()
        with self.lock:
            with self.records.transaction():
                if dice == "tower":
                    self._take_tower()
                answer = self.records.matches.add(Match(setup))[caller.language]
                self.records.receipts.keep(caller, answer)
            self._feature(setup.id)
        return answer

    def step(self, match_id: str, deed: Deed, caller: Caller = ANYONE) -> documents.Match:
        """Anything that a person does in a match, short of shaking the tower."""
        with self.lock:
            match = self._current(match_id, caller)
            takes_tower = False
            with self.records.transaction():
                if match.holds_tower:
                    deed = self._check_with_tower(match, deed)
                elif match.setup.dice == "tower":
                    takes_tower = (
                        match.paused
                        if deed.type == "resume"
                        else deed.type == "undo" and match.may_undo
                    )
                if takes_tower:
                    self._take_tower()
                answer = self.records.matches.record(match, deed)[caller.language]
                self.records.receipts.keep(caller, answer)
            if match.setup.dice == "tower" and not self.thrower.busy:
                self.thrower.notice = None
            if takes_tower or deed.type == "resume":
                self._feature(match_id)
        return answer

    def shake(self, match_id: str, caller: Caller = ANYONE) -> Future[Answer]:
        with self.lock:
            match = self._current(match_id, caller)
            waiting, card = match.require_playing(), match.referee.game.card
            if not isinstance(waiting, Throw):
                name = match.setup.players[waiting.player]
                raise NotNow(f"The game waits for {name} to choose, not to throw.")
            if match.setup.dice == "typed":
                raise Invalid('In this match the dice are thrown by hand: give their "values".')
            by_hand = match.setup.keeping == "hand" and not match.bot_at(waiting.player)
            exact = by_hand and waiting.count + len(waiting.kept) == card.dice
            need = Need(DiceSet(waiting.count, card.kind), DiceSet(card.dice, card.kind), exact)
            return self.thrower.throw(Order(need, caller, match_id, waiting.hidden, match.may_type))

    def roll(
        self, count: int | None = None, kind: Kind | None = None, caller: Caller = ANYONE
    ) -> Future[Answer]:
        """A throw outside any match; by default, of whatever the tower holds."""
        with self.lock:
            self._require_free_tower()
            need = Need(DiceSet(count or 1, kind or self.thrower.holds.kind))
            return self.thrower.throw(Order(need, caller, all_count=count is None))

    def roll_to_teach(self, kind: Kind) -> Future[Answer]:
        """The reader may be unsure, or wrong about the kind: that is why it is being taught."""
        with self.lock:
            self._require_free_tower()
            dice = DiceSet(MOST_DICE, kind)
            order = Order(Need(dice, dice, unchecked=True), ANYONE, all_count=True, to_teach=True)
            return self.thrower.throw(order)

    def work(self, job: Callable[[Cycle], None]) -> Future[None]:
        """Upkeep, on the tower's thread."""
        with self.lock:
            self._require_free_tower()
            return self.thrower.work(job)

    def require_nothing_hidden(self) -> None:
        if (last := self.records.throws.in_the_chamber()) and last.throw.hidden:
            raise NotNow(HIDDEN_INSIDE)

    def awaits_reading(self, match_id: str) -> bool:
        attempt = self.records.throws.open_attempt()
        return attempt is not None and attempt.throw.match == match_id

    def _current(self, match_id: str, caller: Caller) -> Match:
        match = self.records.matches.live(match_id)
        if caller.version not in (None, match.version):
            raise NotNow(f"The match is at version {match.version}, not {caller.version}.")
        return match

    def _check_with_tower(self, match: Match, deed: Deed) -> Deed:
        if any(action.id == deed.choice for action in match.referee.actions()):
            return deed
        if self.thrower.busy:
            raise NotNow(BUSY)
        if attempt := self.records.throws.open_attempt():
            if deed.type == "typed":
                self.records.throws.update(attempt.becomes("typed", attempt.throw.reason))
            elif deed.type == "abandon":
                self._drop_open_attempt("Its match was abandoned.")
            else:
                raise NotNow(UNREAD)
        if deed.type == "typed" and (latest := self.records.throws.latest(match.setup.id)):
            if latest.throw.photo_size and deed.values:
                self.records.corrections.keep(
                    latest.throw, match.referee.game.card.kind, deed.values
                )
            return deed.model_copy(update={"throw": latest.throw.id})
        return deed

    def _require_free_tower(self) -> None:
        self.thrower.require_idle()
        if holder := self.records.matches.holder:
            raise NotNow(TAKEN.of(holder))

    def _take_tower(self) -> None:
        self._require_free_tower()
        self._drop_open_attempt("A match took the tower.")
        self.thrower.notice = self.thrower.left_inside = None

    def _drop_open_attempt(self, reason: str) -> None:
        if attempt := self.records.throws.open_attempt():
            self.records.throws.update(attempt.becomes("interrupted", reason))

    def _feature(self, match_id: str) -> None:
        self.featured = self.records.matches.holder or match_id

    def featured_match(self) -> Match | None:
        try:
            match = self.records.matches.live(self.featured) if self.featured else None
        except ReadOnly:
            return None
        return match if match and not match.paused and match.status != "abandoned" else None

    def _door_closed(self) -> None:
        with self.lock:
            self.thrower.door_moved(closed=True)
            match = self.featured_match()
            by_hand = match and match.holds_tower and match.setup.keeping == "hand"
            if by_hand and match and isinstance(match.waiting, Choose) and not self.thrower.busy:
                self.thrower.look()

    def close(self) -> None:
        self.thrower.close()
        self.records.database.close()
