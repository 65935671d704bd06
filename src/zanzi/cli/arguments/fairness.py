"""Testing the dice."""

from zanzi.cli.arguments.shared import Commands, whole, with_tower
from zanzi.dice import SIDES
from zanzi.text import LANGUAGES


def add(commands: Commands) -> None:
    fairness = with_tower(commands.add("fairness", "fairness", "test the dice, from their throws"))
    fairness.add_argument(
        "--throws", type=whole(1, 10**6), metavar="N", help="first throw N times, unattended"
    )
    fairness.add_argument("--name", help="for the dice in that run, to judge them apart")
    fairness.add_argument("--kind", choices=list(SIDES), help="default: the dice in the tower")
    fairness.add_argument(
        "--last", type=whole(1, 10**9), metavar="N", help="judge only the last N shakes"
    )
    fairness.add_argument(
        "--level", type=float, metavar="P", help="the chance of suspecting fair dice; default: 0.01"
    )
    fairness.add_argument("--lang", choices=LANGUAGES, default="en")
    fairness.add_argument("--json", action="store_true", help="print only JSON")
