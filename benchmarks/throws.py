"""Time throws of the twin over the API, void attempts included."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from statistics import median
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open


def measure(address: str, count: int, kind: str, throws: int) -> None:
    seconds, attempts = [], 0
    for _ in range(throws):
        started = time.perf_counter()
        body = json.dumps({"count": count, "kind": kind}).encode()
        attempts += json.load(fetch(f"{address}/api/v1/rolls", body))["attempts"]
        seconds.append(time.perf_counter() - started)
    print(
        f"{count} {kind}: median {median(seconds):.2f} s, longest {max(seconds):.2f} s, "
        f"{attempts - throws} void attempts in {throws} throws"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=100)
    throws = parser.parse_args().throws
    with tempfile.TemporaryDirectory() as data:
        serve = ["serve", "--sim", "--seed", "1", "--port", "0", "--data", data]
        command = [sys.executable, "-m", "zanzi", *serve]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stderr
                address = re.findall(r"http://\S+", server.stderr.readline())[0]
                for count, kind in ((5, "d6"), (6, "d10")):
                    measure(address, count, kind, throws)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
