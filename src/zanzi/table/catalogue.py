"""The games, as people look them up."""

import difflib

from zanzi.games import GAMES
from zanzi.games.game import Card, Game
from zanzi.games.options import resolve
from zanzi.table import documents
from zanzi.table.refusals import Unknown
from zanzi.text import Language, Text

MOST_PLAYERS = 32
FIRST_PLAYER = Text("Who starts: draw, or a name", "Qui commence : draw (tirage), ou un nom")


def find(game_id: str) -> type[Game]:
    if game_id in GAMES:
        return GAMES[game_id]
    near = difflib.get_close_matches(game_id.lower(), GAMES, 1)
    raise Unknown(f"There is no game {game_id!r}." + (f" Did you mean {near[0]}?" if near else ""))


def summary(card: Card, language: Language) -> documents.GameSummary:
    return documents.GameSummary(
        id=card.id,
        name=card.name,
        summary=card.summary.said(language),
        dice=card.dice,
        kind=card.kind,
        min_players=card.players[0],
        max_players=card.players[1] or MOST_PLAYERS,
    )


def summaries(language: Language) -> list[documents.GameSummary]:
    return [summary(game.card, language) for game in GAMES.values()]


def in_full(card: Card, language: Language) -> documents.Game:
    defaults = resolve(card.settings, ["A", "B"], {})
    first_player = documents.GameOption(
        name="first_player",
        label=FIRST_PLAYER.said(language),
        default="draw",
        values=None,
        limits=None,
    )
    options = [
        documents.GameOption(
            name=setting.name,
            label=setting.label.said(language),
            default=defaults[setting.name],
            values=None if setting.limits else list(setting.offers),
            limits=setting.limits,
        )
        for setting in card.settings
    ]
    return documents.Game(
        **dict(summary(card, language)),
        rules=[rule.said(language) for rule in card.rules],
        options=[*options, first_player],
    )
