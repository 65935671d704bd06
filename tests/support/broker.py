"""A Mosquitto of the test's own, on loopback, and a client that hears all of it."""

import getpass
import json
import socket
import subprocess
import uuid

from paho.mqtt.client import CallbackAPIVersion, Client

from tests.support.programs import require
from tests.support.waiting import until


class Broker:
    def __init__(self, folder):
        self._file, self.process = folder / "mosquitto.conf", None
        self._program = require("mosquitto")
        # Bound but not listening, so that it is refused, and given to no other test.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        self.port = self._reserved.getsockname()[1]

    def start(self, settings="allow_anonymous true"):
        self._file.write_text(
            f"user {getpass.getuser()}\nlistener {self.port} 127.0.0.1\n{settings}\n"
        )
        self.process = subprocess.Popen(
            [self._program, "-c", self._file], stderr=subprocess.DEVNULL
        )
        until(self._answers)

    def _answers(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def close(self):
        self.stop()
        self._reserved.close()


class Ear:
    def __init__(self, broker, login=None, ca_file=None):
        self.heard = []
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = lambda _client, _data, message: self.heard.append(message)
        if login:
            client.username_pw_set(*login)
        if ca_file:
            client.tls_set(ca_file)
        client.connect("127.0.0.1", broker.port)
        client.subscribe("#")
        client.loop_start()
        self.catch_up()

    def say(self, topic, payload, retain=False):
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(30)

    def catch_up(self):
        mark = uuid.uuid4().hex
        self.say("mark", mark)
        until(lambda: mark in self.texts("mark"))

    def texts(self, topic):
        return [each.payload.decode() for each in list(self.heard) if each.topic == topic]

    def documents(self, topic):
        return [json.loads(text) for text in self.texts(topic)]

    def awaits(self, topic, **fields):
        """The latest document there, once it has those fields."""

        def latest():
            found = self.documents(topic)
            return found and found[-1] | fields == found[-1] and found[-1]

        return until(latest)

    def awaits_status(self, status):
        until(lambda: self.texts("zanzi/status")[-1:] == [status])

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
