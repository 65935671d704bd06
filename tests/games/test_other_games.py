import pytest

from tests.support.script import Scripted
from zanzi.games.referee import IllegalMove, OutOfTurn


def test_progression_is_paid_by_the_steps_left():
    game = Scripted("progression").play("1 1 2 2 3 5 4 5 5 5 6 5 6 5 5 5 4 5 3 5 2 5 1")
    assert (game.scores, game.row("balance"), game.game.winners) == ([12, 2], [10, -10], [0])


def test_a_talker_starts_over_and_the_turn_stays():
    game = Scripted("progression-muette").play("1 1 2 2 report:0")
    assert (game.scores, game.waiting.player) == ([0, 2], 0)
    assert game.play("3 3 1").scores == [1, 3]


def test_nobody_is_reported_in_the_plain_progression():
    with pytest.raises(OutOfTurn):
        Scripted("progression").play("report:0")


@pytest.mark.parametrize(("picks", "winners"), [("pick:6 pick:2", [0]), ("pick:2 pick:6", [])])
def test_divertissement_shows_87_for_a_six_then_a_two(picks, winners):
    game = Scripted("divertissement", "A")
    assert game.waiting.hidden
    assert "87" in game.play("6 2").waiting.prompt.said("en")
    assert not game.referee.outcome.revealed
    assert game.play(picks).game.winners == winners
    assert game.referee.outcome.revealed


@pytest.mark.parametrize(
    ("throws", "gain"),
    [("3-4", 3), ("5-6", 3), ("1-1", -3), ("1-2", -3), ("6-6", -3),
     ("2-2 5-6 1-1 1-3", 3), ("2-2 6-6 3-4", -3)],
)  # fmt: skip
def test_a_coup_of_craps(throws, gain):
    assert Scripted("le-craps").play(f"stake:3 {throws}").scores == [-gain, gain]


def test_the_bank_moves_once_every_punter_has_lost():
    game = Scripted("le-craps", "ABC").play("stake:1 stake:2")
    assert game.waiting.player == 1
    assert game.play("3-4 stake:1 stake:2").waiting.player == 1
    assert game.play("1-1 stake:4 stake:5").waiting.player == 2
    assert game.play("1-1").scores == [9, -4, -5]
    game.play("stake:1 stake:1 1-1 " * 4)
    assert (game.scores, game.game.winners) == ([5, -2, -3], [0])


def test_a_stake_has_a_limit():
    with pytest.raises(IllegalMove):
        Scripted("le-craps", max_stake=5).play("stake:6")
