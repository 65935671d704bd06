"""Kill `zanzi serve` at random moments of play, and look for lost or doubled steps.

Two matches of Yam run at once, one on the twin and one with typed dice. After each kill, the
request that got no answer is sent again with its Idempotency-Key, as a careful client would.
"""

import argparse
import contextlib
import http.client
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

Json = Any
LONGEST_PLAY = 2  # in throws' time, between two kills


class Unanswered(Exception):
    pass


def ask(port: int, route: str, body: Json = None, key: str = "") -> tuple[int, Json]:
    method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        try:
            link.request(method, f"/api/v1{route}", text, {"Idempotency-Key": key} if key else {})
            answer = link.getresponse()
            return answer.status, json.load(answer)
        except (ConnectionError, http.client.HTTPException) as error:
            raise Unanswered from error


class Player:
    """Plays match after match, and remembers all that it was told."""

    def __init__(self, dice: str, seed: int) -> None:
        self._dice, self._rng = dice, Random(seed)
        self._match: Json = None
        self._unanswered: tuple[str, Json, str] | None = None
        self.acknowledged: dict[str, dict[int, Json]] = {}  # by match, then by number
        self.throws_granted: Counter[str] = Counter()

    def _next_request(self) -> tuple[str, Json]:
        if not (waiting := self._match and self._match["waiting"]):
            return "/matches", {"game": "yam", "players": ["A", "B"], "dice": self._dice}
        route = f"/matches/{self._match['id']}"
        if waiting["type"] == "choice":
            return f"{route}/choices", {"choice": self._rng.choice(waiting["options"])["id"]}
        faces = self._rng.choices(range(1, 7), k=waiting["count"])
        return f"{route}/throws", {"values": faces} if self._dice == "typed" else {}

    def step(self, port: int) -> bool:
        """True if it was a throw."""
        request = self._unanswered or (*self._next_request(), self._rng.randbytes(8).hex())
        self._unanswered = request
        status, answer = ask(port, *request)
        self._unanswered = None
        if status == 409 and "Dés cassés" in answer["detail"]:
            return False
        assert status in (200, 201), f"{request} got {answer}"
        self._match = answer
        steps = self.acknowledged.setdefault(answer["id"], {})
        for step in answer["log"]:
            assert steps.setdefault(step["number"], step) == step, f"{step} was rewritten"
        threw = request[0].endswith("/throws")
        self.throws_granted[answer["id"]] += threw
        return threw

    def play(self, port: int) -> None:
        with contextlib.suppress(Unanswered):
            while True:
                self.step(port)
                time.sleep(0.01)

    def audit(self, port: int) -> Counter[str]:
        """With no request left unanswered."""
        found: Counter[str] = Counter()
        for match, told in self.acknowledged.items():
            log = {step["number"]: step for step in _whole_log(port, match)}
            scored = [step for step in log.values() if step["type"] in ("throw", "typed")]
            shaken = [step for step in scored if step["type"] == "throw"]
            found["steps acknowledged"] += len(told)
            found["steps lost"] += sum(log.get(number) != step for number, step in told.items())
            found["throws of the twin"] += len(shaken)
            found["throws scored twice"] += max(0, len(scored) - self.throws_granted[match])
            found["throws scored twice"] += len(shaken) - len({step["throw"] for step in shaken})
            for step in shaken:
                throw = ask(port, f"/throws/{step['throw']}")[1]
                found["throws unlike their record"] += throw["values"] != sorted(step["values"])
            read = {step["throw"] for step in log.values() if step["type"] in ("throw", "void")}
            for step in log.values():
                if step["type"] == "interrupted":
                    outcome = "read after" if step["throw"] in read else "shaken again after"
                    found[f"throws {outcome} a kill"] += 1
        return found


def _whole_log(port: int, match: str) -> Iterator[Json]:
    after = 0
    while steps := ask(port, f"/matches/{match}/log?after={after}")[1]:
        yield from steps
        after = steps[-1]["number"]


@contextlib.contextmanager
def started(data: Path, seed: int) -> Iterator["subprocess.Popen[str]"]:
    """Leaving it is the kill."""
    serve = ["serve", "--sim", "--seed", str(seed), "--port", "0", "--data", str(data)]
    command = [sys.executable, "-m", "zanzi", *serve]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server
        finally:
            server.kill()


def port_of(server: "subprocess.Popen[str]") -> int:
    assert server.stderr
    line = server.stderr.readline()
    address = re.match(r"Zanzi is at http://127.0.0.1:(\d+)", line)
    assert address, f"It did not start cleanly: {line}"
    return int(address[1])


def run(data: Path, kills: int, seed: int) -> Counter[str]:
    rng, tower, typed = Random(seed), Player("tower", seed), Player("typed", seed + 1)
    start_up = a_throw = 0.0
    with ThreadPoolExecutor() as threads:
        for kill in range(kills):
            began = time.monotonic()
            with started(data, rng.getrandbits(32)) as server:
                if kill % 10 == 9:  # late in the start-up, when the last kill is being mended
                    time.sleep(rng.uniform(0.6, 1) * start_up)
                    continue
                port = port_of(server)
                start_up = time.monotonic() - began
                ask(port, "/tower")
                playing = [threads.submit(typed.play, port)]
                while not a_throw:  # so that kills fall alike on any machine
                    began = time.monotonic()
                    a_throw = tower.step(port) * (time.monotonic() - began)
                playing.append(threads.submit(tower.play, port))
                time.sleep(rng.uniform(0, LONGEST_PLAY * a_throw))
            for each in playing:
                each.result()
    with started(data, seed) as server:
        port = port_of(server)
        found = Counter(kills=kills)
        for player in (tower, typed):
            player.step(port)
            found.update(player.audit(port))
        stored = len(ask(port, "/matches?limit=100")[1])
        known = len(tower.acknowledged) + len(typed.acknowledged)
        found["matches started twice"] = max(0, stored - known)
    with contextlib.closing(sqlite3.connect(data / "zanzi.sqlite3")) as database:
        findings = database.execute("PRAGMA integrity_check").fetchall()
        found["faults in the database"] = sum(row != ("ok",) for row in findings)
    return found


FAULTS = (
    "steps lost", "throws scored twice", "throws unlike their record", "matches started twice",
    "faults in the database",
)  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        found = run(Path(data), args.kills, args.seed)
    for what, count in found.items():
        print(f"{count:6} {what}")
    sys.exit(any(found[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
