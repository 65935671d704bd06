"""What may be a list of players."""

import unicodedata
from collections.abc import Sequence

from zanzi.table.catalogue import MOST_PLAYERS
from zanzi.table.refusals import Invalid
from zanzi.text import Text

LONGEST_NAME = 40

BLANK = Text("A player's name is blank.", "Un nom de joueur est vide.")
TOO_LONG = Text("A name has at most {} characters.", "Un nom compte au plus {} caractères.")
UNPRINTABLE = Text("A name holds a control character.", "Un nom contient un caractère de contrôle.")
TWICE = Text("Two players are called {}.", "Deux joueurs s'appellent {}.")


def check_names(names: Sequence[str]) -> None:
    if len(names) > MOST_PLAYERS:
        raise Invalid(f"A match has at most {MOST_PLAYERS} players, not {len(names)}.")
    seen = set()
    for name in names:
        if not name.strip():
            raise Invalid(BLANK)
        if len(name) > LONGEST_NAME:
            raise Invalid(TOO_LONG.of(LONGEST_NAME))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Invalid(UNPRINTABLE)
        as_read = unicodedata.normalize("NFC", name.strip())
        if as_read in seen:
            raise Invalid(TWICE.of(name))
        seen.add(as_read)
