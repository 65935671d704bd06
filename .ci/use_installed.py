"""Starts the `zanzi` beside this interpreter, and needs its pages, models and firmware."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open
zanzi = Path(sys.executable).with_name("zanzi")

with tempfile.TemporaryDirectory() as data:
    subprocess.run([zanzi, "flash", "--build-only", Path(data, "board.hex")], check=True)
    command = [str(zanzi), "serve", "--sim", "--seed", "1", "--port", "0", "--data", data]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            greeting = server.stderr.readline()
            address = re.search(r"http://\S+", greeting)
            assert address, greeting
            for page in ("/", "/play", "/docs", "/pages/main.js", "/pages/frame.css"):
                assert fetch(address[0] + page).read()
            roll = json.load(fetch(address[0] + "/api/v1/rolls", b'{"count": 3}'))
            assert len(roll["values"]) == 3, roll
            print("The installed Zanzi threw", roll["values"])
        finally:
            server.terminate()
