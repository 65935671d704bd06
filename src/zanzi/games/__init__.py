"""Rules. Pure: no clock, no randomness of their own, no I/O."""

from zanzi.games.banks import Craps
from zanzi.games.four_two_one import FourTwoOne
from zanzi.games.game import Game
from zanzi.games.quizzes import Divertissement
from zanzi.games.races import Progression, SilentProgression
from zanzi.games.yam import Yam
from zanzi.games.yamask import Yamask

_ALL = (Yam, FourTwoOne, Yamask, Progression, SilentProgression, Craps, Divertissement)
GAMES: dict[str, type[Game]] = {game.card.id: game for game in _ALL}
