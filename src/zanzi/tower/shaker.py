"""The motor: one shake at a time, and off whatever happens."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

from gpiozero import Factory, Motor

from zanzi.tower.clock import Clock
from zanzi.tower.controls import Switch
from zanzi.tower.faults import DoorOpen, TowerFault
from zanzi.tower.settings import MotorSettings, Settings

LONGEST_RUN = 3.5  # seconds
TICK = 0.01
RAMP_SECONDS = 0.15
JIGGLE_HERTZ = 5


class Shaker(Protocol):
    def shake(self, when_tumbled: Callable[[], None]) -> None:
        """Calls `when_tumbled` at full speed, before anyone can know how the dice will fall."""

    def stop(self, why: Exception) -> None:
        """From any thread or signal handler. The shake under way, if any, raises `why`."""

    def held(self, why: Exception) -> AbstractContextManager[None]:
        """Stops, and lets no shake start meanwhile."""

    def close(self) -> None:
        """Stops, for good."""


def _ticks(seconds: float) -> range:
    return range(1, round(seconds / TICK) + 1)


def spin_up(motor: MotorSettings) -> Iterator[float]:
    """The duty at each tick; negative is backwards."""
    for tick in _ticks(motor.spin_seconds - RAMP_SECONDS):
        yield motor.spin_duty * min(1, tick * TICK / RAMP_SECONDS)


def wind_down(motor: MotorSettings) -> Iterator[float]:
    for tick in _ticks(RAMP_SECONDS):
        yield motor.spin_duty * (1 - tick * TICK / RAMP_SECONDS)
    for tick in _ticks(motor.jiggle_seconds):
        yield -motor.jiggle_duty * math.sin(2 * math.pi * JIGGLE_HERTZ * tick * TICK)


class GpioShaker:
    def __init__(self, settings: Settings, pins: Factory, door: Switch, clock: Clock) -> None:
        self._settings, self._door, self._clock = settings.motor, door, clock
        self._motor = Motor(
            settings.pins.motor_forward, settings.pins.motor_backward, pin_factory=pins
        )
        for side in (self._motor.forward_device, self._motor.backward_device):
            side.frequency = settings.motor.pwm_hertz
        self._lock = threading.RLock()  # a signal handler may enter on a thread that holds it
        self._stopped_by: Exception | None = None
        self._closed = False

    def shake(self, when_tumbled: Callable[[], None]) -> None:
        with self._lock:
            if not self._closed:
                self._stopped_by = None
        overrun = TowerFault(
            f"The motor was cut after running for {LONGEST_RUN} s.",
            "Check that the Pi is not overloaded and that its card is sound, then press again.",
        )
        cancel = self._clock.alarm(LONGEST_RUN, lambda: self.stop(overrun))
        try:
            self._run(spin_up(self._settings))
            when_tumbled()
            self._run(wind_down(self._settings))
        finally:
            self._cut()
            cancel()

    def _run(self, duties: Iterator[float]) -> None:
        for duty in duties:
            with self._lock:
                if self._stopped_by:
                    raise self._stopped_by
                if not self._door.is_closed:
                    raise DoorOpen
                self._motor.value = round(duty, 2)  # lgpio's resolution
            self._clock.sleep(TICK)

    def _cut(self) -> None:
        with self._lock:
            if not self._closed:
                self._motor.stop()

    def stop(self, why: Exception) -> None:
        with self._lock:
            self._stopped_by = why
            self._cut()

    @contextmanager
    def held(self, why: Exception) -> Iterator[None]:
        with self._lock:
            self.stop(why)
            yield

    def close(self) -> None:
        with self._lock:
            self.stop(TowerFault("Zanzi is shutting down.", "Start it again."))
            self._closed = True
            self._motor.close()
