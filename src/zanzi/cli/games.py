"""`zanzi games`, `rules` and `simulate`."""

import json
import textwrap
from argparse import Namespace
from random import Random

from zanzi.cli.failures import BadUsage
from zanzi.games.bots import play_out
from zanzi.games.game import Game
from zanzi.games.options import SetupError
from zanzi.games.referee import Referee
from zanzi.table import catalogue
from zanzi.table.refusals import Unknown


def _find(game_id: str) -> type[Game]:
    try:
        return catalogue.find(game_id)
    except Unknown as error:
        raise BadUsage(f"{error} `zanzi games` lists them.") from error


def games(args: Namespace) -> int:
    summaries = catalogue.summaries(args.lang)
    if args.json:
        print(json.dumps([game.model_dump() for game in summaries]))
        return 0
    width = max(len(game.id) for game in summaries)
    for game in summaries:
        print(f"{game.id:{width}}  {game.dice} {game.kind:3}  {game.summary}")
    return 0


def rules(args: Namespace) -> int:
    game = catalogue.in_full(_find(args.id).card, args.lang)
    players = "players" if args.lang == "en" else "joueurs"
    print(
        f"{game.name} ({game.dice} {game.kind}, {game.min_players}–{game.max_players} {players})\n"
    )
    for rule in game.rules:
        print(textwrap.fill(rule, 80), end="\n\n")
    print("Options")
    for option in game.options:
        allowed = " | ".join(map(json.dumps, option.values or ()))
        allowed = "{}–{}".format(*option.limits) if option.limits else allowed
        hint = f" ({allowed})" if allowed else ""
        print(f"  {option.name} = {json.dumps(option.default)}  {option.label}{hint}")
    return 0


def simulate(args: Namespace) -> int:
    game, rng = _find(args.id), Random(args.seed)
    names = [f"Bot {seat + 1}" for seat in range(args.players)]
    finished, points, wins = 0, 0.0, [0] * args.players
    for _ in range(args.games):
        try:
            referee = Referee.start(game, names, {})
        except SetupError as error:
            raise BadUsage(str(error)) from error
        finished += play_out(referee, rng)
        points += sum(referee.game.scores())
        for seat in referee.game.winners or ():
            wins[seat] += 1
    mean_score = round(points / (args.games * args.players), 3)
    if args.json:
        print(
            json.dumps(
                {"games": args.games, "finished": finished, "mean_score": mean_score, "wins": wins}
            )
        )
    else:
        print(f"{finished} of {args.games} simulated games finished; mean score {mean_score}")
        print("Wins by seat:", *wins)
    return 0 if finished == args.games else 1
