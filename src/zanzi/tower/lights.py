"""The chamber's light and the button's lamp."""

from gpiozero import LED, Factory

from zanzi.tower.settings import PinSettings


class Lights:
    def __init__(self, numbers: PinSettings, pins: Factory) -> None:
        # Never dimmed or switched: PWM bands the picture, and exposure takes time to settle.
        self._chamber = LED(numbers.light, initial_value=True, pin_factory=pins)
        self._lamp = LED(numbers.button_lamp, initial_value=True, pin_factory=pins)

    def show_ready(self, ready: bool) -> None:
        self._lamp.value = ready

    def close(self) -> None:
        for light in (self._chamber, self._lamp):
            if not light.closed:
                light.off()
                light.close()
