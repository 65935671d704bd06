"""The far side of the mock pins: what the motor receives, and a player's fingers."""

import time

from gpiozero.pins.mock import MockFactory, MockPWMPin

from zanzi.tower.controls import STEADY_SECONDS
from zanzi.tower.settings import PinSettings


class MockPins:
    def __init__(self, numbers: PinSettings) -> None:
        self.numbers = numbers
        self.factory = MockFactory(pin_class=MockPWMPin)
        self.forward, self.backward, self.light = (
            self.factory.pin(number)
            for number in (numbers.motor_forward, numbers.motor_backward, numbers.light)
        )

    @property
    def duty(self) -> float:
        return float(self.forward.state - self.backward.state)

    def forget_history(self) -> None:
        """Mock pins record every change, without end."""
        for pin in self.factory.pins.values():
            pin.clear_states()

    def set_door(self, closed: bool) -> None:
        door = self.factory.pin(self.numbers.door)
        (door.drive_low if closed else door.drive_high)()

    def press(self, number: int) -> None:
        pin = self.factory.pin(number)
        for move in (pin.drive_low, pin.drive_high):
            move()
            time.sleep(2 * STEADY_SECONDS)

    def turn_knob(self, clicks: int) -> None:
        a, b = self.factory.pin(self.numbers.knob_a), self.factory.pin(self.numbers.knob_b)
        first, second = (a, b) if clicks > 0 else (b, a)
        for _ in range(abs(clicks)):
            for move in (first.drive_low, second.drive_low, first.drive_high, second.drive_high):
                move()
