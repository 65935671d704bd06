"""The tower as the table sees it: one job at a time, on its own thread, and a state to show."""

import contextlib
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from zanzi.dice import DiceSet, Faces
from zanzi.table import documents
from zanzi.table.attempts import Answer, Attempts, Order
from zanzi.table.knowledge import Knowledge
from zanzi.table.records import Records
from zanzi.table.refusals import Broken, NotNow, Refusal
from zanzi.text import Language, Text
from zanzi.tower.cycle import Cycle
from zanzi.tower.faults import NotReady, TowerFault
from zanzi.tower.rig import Arrangement, Rig
from zanzi.vision.crops import Picture

BUSY = Text("A throw is under way.", "Un lancer est en cours.")


class Thrower:
    """Callers hold the records' lock. A tower that could not be opened is given as its fault."""

    def __init__(self, tower: Rig | TowerFault, records: Records) -> None:
        self._records = records
        self._worker = ThreadPoolExecutor(1, "tower")
        self._state: documents.TowerState = "idle"
        self._closed = False
        self.notice: Text | None = None
        self.left_inside: Faces | None = None  # seen when the door closed, since the last throw
        self.rig = tower if isinstance(tower, Rig) else None
        self._cycle = Cycle(self.rig) if self.rig else None
        self._knowledge = Knowledge(records.folder, self._cycle) if self._cycle else None
        self._fault = None if isinstance(tower, Rig) else Broken(str(tower), tower.remedy)

    @property
    def busy(self) -> bool:
        return self._state != "idle"

    @property
    def holds(self) -> DiceSet:
        return self._cycle.holds if self._cycle else DiceSet(0, "d6")

    def document(self, language: Language) -> documents.Tower:
        fault = self._fault or (
            self._knowledge.fault if self._knowledge and not self.busy else None
        )
        mode = self.rig.mode if self.rig else "hardware"
        return documents.Tower(
            state="fault" if fault else self._state,
            simulated=mode != "hardware",
            mode=mode,
            dice=self.holds,
            door_open=self.rig is not None and not self.rig.controls.door.is_closed,
            match=self._records.matches.holder,
            notice=self.notice.said(language) if self.notice else None,
            fault=documents.Fault(message=str(fault), remedy=fault.remedy) if fault else None,
        )

    def require_idle(self) -> Cycle:
        if self._cycle is None:
            assert self._fault
            raise Broken(str(self._fault), self._fault.remedy)
        if self.busy or self._closed:
            raise NotNow(BUSY)
        return self._cycle

    def require_knowledge(self) -> Knowledge:
        if self._knowledge is None:
            self.require_idle()
        assert self._knowledge
        return self._knowledge

    def throw(self, order: Order) -> Future[Answer]:
        cycle = self.require_idle()
        if (fault := self.require_knowledge().fault) and not order.to_teach:
            raise fault
        self._state, self._fault, self.notice, self.left_inside = "shaking", None, None, None
        cycle.rig.lights.show_ready(False)
        self._records.feed.wake()
        return self._worker.submit(self._throw, Attempts(order, cycle, self._records, self._show))

    def _throw(self, attempts: Attempts) -> Answer:
        try:
            finding = attempts.make()
            # Idle under the same lock, so that whoever hears of the step may answer at once.
            with self._records.lock:
                answer = attempts.settle(finding)
                self._rest(answer if isinstance(answer, NotNow) else None)
        except Exception as error:
            refusal = _as_refusal(error)
            self._rest(refusal)
            raise refusal from error
        if isinstance(answer, NotNow):
            raise answer
        return answer

    def door_moved(self, closed: bool) -> None:
        if self._cycle and not closed:
            self._cycle.door_opened()
        with self._records.lock:
            if closed and not self.busy:
                self.notice = None
            self._publish()

    def look(self) -> None:
        """See which dice the players have left inside."""

        def job(cycle: Cycle) -> None:
            cycle.begin()
            reading = cycle.look()
            self.left_inside = reading.values if reading.status == "ok" else None

        self.work(job)

    def work(self, job: Callable[[Cycle], None]) -> Future[None]:
        """Anything that needs the camera but not the motor."""
        cycle = self.require_idle()
        self._fault = None
        self._show("reading", None)
        return self._worker.submit(self._work, job, cycle)

    def _work(self, job: Callable[[Cycle], None], cycle: Cycle) -> None:
        try:
            job(cycle)
        except Exception as error:
            refusal = _as_refusal(error)
            self._rest(refusal)
            raise refusal from error
        self._rest(None)

    def peek(self, arrangement: Arrangement) -> Future[Picture]:
        """One frame, with no change of state."""

        def job(cycle: Cycle) -> Picture:
            try:
                return cycle.posed(arrangement, still=False)
            except Exception as error:
                raise _as_refusal(error) from error

        return self._worker.submit(job, self.require_idle())

    def _rest(self, refusal: Refusal | None) -> None:
        with self._records.lock:
            self._fault = refusal if isinstance(refusal, Broken) else None
            self._show("idle", refusal.text if refusal and not self._fault else None)

    def _show(self, state: documents.TowerState, notice: Text | None) -> None:
        with self._records.lock:
            self._state, self.notice = state, notice
            if self.rig:
                self.rig.lights.show_ready(state == "idle")
            self._publish()

    def _publish(self) -> None:
        with contextlib.suppress(Broken):  # the state must show even when the disk has failed
            self._records.feed.publish("tower", self.document("en"))
        self._records.feed.wake()

    def close(self) -> None:
        """Without the lock: the throw under way must be able to end."""
        self._closed = True
        if self.rig:
            self.rig.shaker.close()
        self._worker.shutdown()
        if self.rig:
            self.rig.close()


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, NotReady):
        return NotNow(error.text)
    if isinstance(error, TowerFault):
        return Broken(str(error), error.remedy)
    logging.getLogger("zanzi").error("The throw failed.", exc_info=error)
    return Broken(f"The throw failed: {error!r}.", "Press again. If it recurs, start Zanzi again.")
