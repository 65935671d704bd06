"""What must hold in every game."""

import copy
from random import Random

import pytest

from tests.support.script import Scripted
from zanzi.dice import SIDES
from zanzi.games import GAMES
from zanzi.games.asks import Throw
from zanzi.games.bots import random_move
from zanzi.games.options import SetupError
from zanzi.games.referee import IllegalMove, Move, OutOfTurn, Referee
from zanzi.text import LANGUAGES

QUICK = {"yamask": {"target": 500}}


def start(game, rng, players):
    options = {setting.name: rng.choice(setting.offers) for setting in game.card.settings}
    if players % 2:
        options.pop("even_players", None)
    names = [f"P{{{seat}}}" for seat in range(players)]  # braces must not reach a template
    return Referee.start(game, names, options | QUICK.get(game.card.id, {}))


def wrong_moves(referee):
    waiting, sides = referee.waiting, SIDES[referee.game.card.kind]
    yield from (Move(choice="nonsense"), Move(faces=()), Move(), Move(choice="stop", player=99))
    if isinstance(waiting, Throw):
        yield from (Move((face,) * waiting.count) for face in (0, sides + 1))
        yield Move((1,) * (waiting.count + 1))
    else:
        yield Move(choice=waiting.options[0].id, player=waiting.player + 1)
        yield Move(choice=waiting.options[0].id, amount=1)


def texts(referee):
    waiting = referee.waiting
    options = [*getattr(waiting, "options", ()), *referee.actions()]
    return [*referee.outcome.notes, *filter(None, [waiting.prompt]), *(o.label for o in options)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_random_play(game, seed):
    rng = Random(seed)
    fewest, most = game.card.players
    referee = start(game, rng, (fewest, min(most or 5, 5))[seed % 2])
    tokens = sum(referee.game.scores()) + getattr(referee.game, "pot", 0)
    for _ in range(20_000):
        if referee.waiting is None:
            break
        assert all(text.said(language) for text in texts(referee) for language in LANGUAGES)
        if rng.random() < 0.1:
            before = copy.deepcopy(referee.game), referee.waiting, referee.position
            for move in wrong_moves(referee):
                with pytest.raises((IllegalMove, OutOfTurn)):
                    referee.apply(move)
            assert (referee.game, referee.waiting, referee.position) == before
            replayed = Referee(referee.position)
            assert (replayed.game, replayed.waiting) == (referee.game, referee.waiting)
        referee.apply(random_move(referee, rng))
        if game.card.id in ("421", "le-craps"):
            assert sum(referee.game.scores()) + getattr(referee.game, "pot", 0) == tokens
    assert referee.game.winners is not None
    with pytest.raises(OutOfTurn, match="over"):
        referee.apply(Move((1,)))


def test_the_highest_draw_starts_and_only_those_tied_throw_again():
    game = Scripted("progression", "ABC", first_player="draw").play("5 2 5")
    assert game.waiting.player == 0
    assert game.play("1").waiting.player == 2
    assert game.play("4").game.order == [2, 0, 1]


@pytest.mark.parametrize(
    ("game", "players", "options", "cause"),
    [
        ("421", "A", {}, "2 to 10 players"),
        ("421", "ABCDEFGHIJK", {}, "2 to 10 players"),
        ("421", "AB", {"pot": 0}, "from 1 to 99"),
        ("421", "AB", {"pot": True}, "from 1 to 99"),
        ("421", "AB", {"pot": "11"}, "from 1 to 99"),
        ("yam", "AB", {"announce": 1}, "false or true"),
        ("yam", "AB", {"anounce": True}, "Did you mean announce"),
        ("yam", "AB", {"first_player": "Z"}, "name of a player"),
    ],
)
def test_a_wrong_set_up_names_its_cause(game, players, options, cause):
    with pytest.raises(SetupError, match=cause):
        Scripted(game, players, **options)
