"""Listing, explaining and simulating games."""

from zanzi.cli.arguments.shared import SEED, Commands, whole
from zanzi.dice import SIDES
from zanzi.text import LANGUAGES


def add(commands: Commands) -> None:
    games = commands.add("games", "games", "list the games")
    games.add_argument("--dice", type=whole(1, 100), metavar="N", help="only those with N dice")
    games.add_argument("--players", type=whole(1, 1000), metavar="N", help="that N can play")
    games.add_argument("--length", choices=["short", "medium", "long"])
    games.add_argument("--style", choices=["luck", "skill"])
    odds = commands.add("odds", "games", "print the exact odds of one throw")
    odds.add_argument("count", type=whole(1, 10), nargs="?", default=5, metavar="N", help="dice")
    odds.add_argument("--kind", choices=list(SIDES), default="d6")
    rules = commands.add("rules", "games", "explain a game")
    simulate = commands.add("simulate", "games", "play bots on pseudo-random dice")
    for one_game in (rules, simulate):
        one_game.add_argument("id", metavar="ID", help="as listed by `zanzi games`")
    for worded in (games, rules, odds):
        worded.add_argument("--lang", choices=LANGUAGES, default="en")
    simulate.add_argument(
        "--players", type=whole(1, 1000), metavar="N", help="default: 2, if the game allows"
    )
    simulate.add_argument(
        "--games", type=whole(1, 10**9), default=100, metavar="N", help="default: 100"
    )
    simulate.add_argument("--seed", type=SEED, metavar="N")
    simulate.add_argument(
        "--bot",
        choices=["random", "best"],
        action="append",
        help="repeat it to give each seat its own",
    )
    for scriptable in (games, odds, simulate):
        scriptable.add_argument("--json", action="store_true", help="print only JSON")
