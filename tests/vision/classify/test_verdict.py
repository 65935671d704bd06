"""A face is scored only if its witnesses agree. Here one of them is made to see another face."""

import pytest

from tests.support.scenes import row
from zanzi.sim import chamber
from zanzi.vision.classify import pips
from zanzi.vision.classify.die import NETWORKS
from zanzi.vision.networks import DieNetworks
from zanzi.vision.reader import Reader

FRAME = chamber.photograph(row([3, 3, 3]))


def mislead(monkeypatch, network, five):
    """It gives that probability to a five, and the rest to a three."""
    honest = getattr(DieNetworks, network)

    def misled(*arguments):
        views = honest(*arguments)
        for view in views:
            view.probabilities[:] = 0
            view.probabilities[[2, 4]] = 1 - five, five
        return views

    monkeypatch.setattr(DieNetworks, network, misled)


def test_slight_doubts_let_the_throw_pass(monkeypatch):
    for network in NETWORKS:
        mislead(monkeypatch, network, 0.03)
    reading = Reader().read(FRAME)
    assert (reading.status, reading.values) == ("ok", (3, 3, 3))


def test_doubts_never_add_up_to_a_certainty(monkeypatch):
    monkeypatch.setattr(pips, "count", lambda _: None)
    for network in NETWORKS:
        mislead(monkeypatch, network, 0.15)
    reading = Reader().read(FRAME)
    assert reading.status == "unsure" and max(die.confidence for die in reading.dice) <= 0.85


@pytest.mark.parametrize("dissenter", NETWORKS)
def test_any_one_network_can_get_the_throw_refused(monkeypatch, dissenter):
    monkeypatch.setattr(pips, "count", lambda _: None)
    for network in NETWORKS:
        mislead(monkeypatch, network, 1 if network == dissenter else 0.03)
    assert Reader().read(FRAME).status == "unsure"


def test_so_can_pips_that_form_another_face(monkeypatch):
    monkeypatch.setattr(pips, "count", lambda _: 5)
    for network in NETWORKS:
        mislead(monkeypatch, network, 0.03)
    assert Reader().read(FRAME).status == "unsure"


def test_a_d6_that_is_only_nearly_certain_at_first_gets_a_closer_look(monkeypatch):
    """Glare on a pip does this to real dice."""
    monkeypatch.setattr(pips, "count", lambda _: 5)
    for network in ("face", "tilt"):
        mislead(monkeypatch, network, 0.96)
    assert Reader().read(FRAME).values == (3, 3, 3)
