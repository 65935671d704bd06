"""Rules. Pure: no clock, no randomness of their own, no I/O.

These names are public, for games in other packages: see docs/adding-a-game.md.
"""

from zanzi.games.asks import Action, Choose, Option, Play, Throw
from zanzi.games.card import Card
from zanzi.games.game import Game
from zanzi.games.options import Setting
from zanzi.games.views import Cell, Drawing, Fact, Figure, Marks, Row, Sheet, Tokens, Track
from zanzi.text import Text

__all__ = [
    "Action", "Card", "Cell", "Choose", "Drawing", "Fact", "Figure", "Game", "Marks", "Option",
    "Play", "Row", "Setting", "Sheet", "Text", "Throw", "Tokens", "Track",
]  # fmt: skip
