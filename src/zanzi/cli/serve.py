"""`zanzi serve`."""

import contextlib
import socket
import sys
from argparse import Namespace
from collections.abc import Iterator

import platformdirs
import uvicorn

from zanzi.cli.assembly import assemble
from zanzi.cli.failures import Failure
from zanzi.table.records import Records
from zanzi.table.refusals import Broken
from zanzi.table.table import Table
from zanzi.tower.faults import TowerFault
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
    data = args.data or platformdirs.user_data_path("zanzi")
    with contextlib.ExitStack() as cleanup:
        try:
            records = Records(data)
            cleanup.callback(records.database.close)
            listener = cleanup.enter_context(_listen(args.host, args.port))
            attempt = records.throws.open_attempt()
            tower = assemble(
                args, data, dice_unread=bool(attempt and attempt.throw.status == "unread")
            )
            table = Table(records, tower)
        except Broken as error:
            raise Failure(f"{error} {error.remedy}") from error
        cleanup.callback(table.close)
        server = Server(table)
        if isinstance(tower, TowerFault):
            print(f"zanzi: {tower} {tower.remedy}", file=sys.stderr)
            shaker, dice = None, "typed dice only"
        else:
            shaker, dice = tower.shaker, TOWERS[tower.mode]
        with stopping_on_signals(shaker, server.leave):
            host = f"[{args.host}]" if ":" in args.host else args.host
            address = f"http://{host}:{listener.getsockname()[1]}"
            print(f"Zanzi is at {address} with {dice}. Games are kept in {data}.", file=sys.stderr)
            server.run([listener])
    return 0
