"""Why the table turns a command down."""

from zanzi.text import Text, plain


class Refusal(Exception):
    def __init__(self, why: Text | str) -> None:
        self.text = why if isinstance(why, Text) else plain(why)
        super().__init__(self.text.said("en"))


class Unknown(Refusal):
    """No such game, match or throw."""


class NotNow(Refusal):
    """The command could be right at another moment."""


class Invalid(Refusal):
    """The command is wrong in itself."""


class Broken(Refusal):
    """The tower or the disk has failed."""

    def __init__(self, why: str, remedy: str) -> None:
        super().__init__(why)
        self.remedy = remedy
