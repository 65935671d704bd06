"""The games that come with Zanzi: the three flagships, then the others by dice and by name."""

from zanzi.games import (
    banks,
    batches,
    boards,
    counts,
    doubles,
    erasures,
    four_two_one,
    hands,
    limits,
    placings,
    poker,
    pots,
    quizzes,
    races,
    streaks,
    strikes,
    sum_strikes,
    sums,
    tallies,
    wagers,
    yam,
    yamask,
)  # fmt: skip
from zanzi.games.game import Game

FLAGSHIPS: list[type[Game]] = [yam.Yam, four_two_one.FourTwoOne, yamask.Yamask]
_FAMILIES = (
    banks, batches, boards, counts, doubles, erasures, hands, limits, placings, poker, pots,
    quizzes, races, streaks, strikes, sum_strikes, sums, tallies, wagers,
)  # fmt: skip
_OTHERS = {
    each.card.id: each
    for family in _FAMILIES
    for each in vars(family).values()
    if isinstance(each, type) and issubclass(each, Game) and "card" in vars(each)
}
GAMES = {
    game.card.id: game
    for game in FLAGSHIPS
    + sorted(_OTHERS.values(), key=lambda game: (game.card.dice, game.card.id))
}
