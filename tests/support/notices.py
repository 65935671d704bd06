"""systemd's end of the notify socket."""

import contextlib
import socket
import uuid


class Notices:
    def __init__(self, watchdog_seconds):
        name = f"zanzi-test-{uuid.uuid4().hex}"
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.bind(f"\0{name}")
        microseconds = str(round(watchdog_seconds * 1e6))
        self.environment = {"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": microseconds}

    def next(self):
        self._socket.settimeout(30)
        return self._socket.recv(100).decode()

    def waiting(self):
        self._socket.setblocking(False)
        found = []
        with contextlib.suppress(BlockingIOError):
            while True:
                found.append(self._socket.recv(100).decode())
        return found

    def close(self):
        self._socket.close()
