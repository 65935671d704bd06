"""What can keep the tower from throwing."""

from zanzi.text import Text, plain


class TowerFault(Exception):
    """Something is broken."""

    def __init__(self, message: Text | str, remedy: Text | str) -> None:
        self.text, self.remedy_text = (
            words if isinstance(words, Text) else plain(words) for words in (message, remedy)
        )
        super().__init__(self.text.said("en"))
        self.remedy = self.remedy_text.said("en")


class Jammed(TowerFault):
    """The camera works, and saw that the shake moved nothing."""


class NotReady(Exception):
    """Nothing is broken, but the players must do something first."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.said("en"))
        self.text = text


class DoorOpen(NotReady):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "The door was opened: close it, then press.",
                "La porte a été ouverte : fermez-la, puis appuyez.",
            )
        )
