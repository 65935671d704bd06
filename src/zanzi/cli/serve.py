"""`zanzi serve`."""

import contextlib
import socket
import sys
from argparse import Namespace
from collections.abc import Iterator

import uvicorn

from zanzi.cli.assembly import opened_table
from zanzi.cli.failures import Failure
from zanzi.cli.shelf import lend_shelf
from zanzi.table.table import Table
from zanzi.tower.signals import stopping_on_signals
from zanzi.web.app import create_app

TOWERS = {"hardware": "the real tower", "twin": "simulated dice", "photos": "photographs"}


class Server(uvicorn.Server):
    def __init__(self, table: Table) -> None:
        super().__init__(
            uvicorn.Config(create_app(table), log_level="warning", timeout_graceful_shutdown=3)
        )
        self._table = table

    def leave(self) -> None:
        self.should_exit = True
        self._table.records.feed.close()

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # ours stop the motor first


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise Failure(
            f"Cannot listen on {host} port {port}: {error}. See --host and --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit it
    return listener


def serve(args: Namespace) -> int:
    lend_shelf()
    with opened_table(args) as table, _listen(args.host, args.port) as listener:
        server, rig = Server(table), table.thrower.rig
        if fault := table.thrower.document("en").fault:
            print(f"zanzi: {fault.message} {fault.remedy}", file=sys.stderr)
        with stopping_on_signals(rig.shaker if rig else None, server.leave):
            host = f"[{args.host}]" if ":" in args.host else args.host
            address = f"http://{host}:{listener.getsockname()[1]}"
            dice, data = TOWERS[rig.mode] if rig else "typed dice only", table.records.folder
            print(f"Zanzi is at {address} with {dice}. Games are kept in {data}.", file=sys.stderr)
            server.run([listener])
    return 0
