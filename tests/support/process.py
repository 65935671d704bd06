"""`zanzi serve` as a process of its own."""

import re
import subprocess
import sys

import httpx2

from tests.support.client import Api


class Served(Api):
    def __init__(self, *arguments):
        self._arguments = [str(argument) for argument in arguments]
        self.launch()

    def launch(self):
        command = [sys.executable, "-m", "zanzi", "serve", "--port", "0", *self._arguments]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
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
