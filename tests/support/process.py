"""`zanzi serve` as a process of its own."""

import re
import subprocess
import sys

import httpx2

from tests.support.client import Api


class Served(Api):
    def __init__(self, *arguments, under=(), **popen):
        """`under` is a command that runs it, such as `env`."""
        self._command = [*under, sys.executable, "-m", "zanzi", "serve", *map(str, arguments)]
        self._popen = popen
        self.launch()

    def launch(self):
        self.process = subprocess.Popen(
            [*self._command, "--port", "0"], stderr=subprocess.PIPE, text=True, **self._popen
        )
        self.said = ""
        for line in self.process.stderr:
            self.said += line
            if address := re.search(r"Zanzi is at (\S+)", line):
                self.address = address[1]
                self.http = httpx2.Client(base_url=self.address, timeout=60, trust_env=False)
                return
        self.process.communicate()
        raise AssertionError(self.said)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stderr.close()
        self.http.close()
