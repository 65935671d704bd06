"""Listeners, in a process of their own. It tells when all have heard of a match's version."""

import contextlib
import multiprocessing
import re
import selectors
import socket
import time
from collections import Counter
from collections.abc import Iterator
from multiprocessing.connection import Connection

ROUTES = ("/api/v1/screen/events", "/api/v1/events")


def _connected(port: int, route: str, stalled: bool = False) -> socket.socket:
    link = socket.socket()
    if stalled:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    link.connect(("127.0.0.1", port))
    link.sendall(f"GET {route} HTTP/1.1\r\nHost: localhost:{port}\r\n\r\n".encode())
    link.recv(1)
    return link


def _listen(port: int, listeners: int, report: Connection) -> None:
    """Reports the time at which the last of them heard of each version."""
    selector, heard = selectors.DefaultSelector(), Counter[bytes]()
    with _connected(port, ROUTES[0], stalled=True):
        latest = {_connected(port, ROUTES[n % 2]): (b"", b"") for n in range(listeners - 1)}
        for link in latest:
            selector.register(link, selectors.EVENT_READ, link)
        report.send("ready")
        while True:
            for key, _ in selector.select():
                if not (more := key.data.recv(2**20)):
                    return
                unread, known = latest[key.data]
                whole, _, unread = (unread + more).rpartition(b"\n\n")
                for version in re.findall(rb'"game":"yam","version":(\d+)', whole):
                    heard[version] += version != known
                    known = version
                    if heard[version] == len(latest):
                        report.send((int(version), time.monotonic()))
                        del heard[version]
                latest[key.data] = unread, known


@contextlib.contextmanager
def audience(port: int, listeners: int) -> Iterator[Connection]:
    """Half watch the screen and half the events. One of them never reads."""
    context = multiprocessing.get_context("spawn")
    reports, report = context.Pipe(duplex=False)
    process = context.Process(target=_listen, args=(port, listeners, report), daemon=True)
    process.start()
    try:
        reports.recv()
        yield reports
    finally:
        process.terminate()
        process.join()
