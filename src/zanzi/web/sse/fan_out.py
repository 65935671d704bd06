"""Serves all the listeners together, since changing thread costs more than fetching their news."""

import asyncio
import contextlib
import functools
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, ClassVar

from sse_starlette import EventSourceResponse, ServerSentEvent

from zanzi.changes import Changes
from zanzi.schemas.events import MOST_AT_ONCE

Message = dict[str, Any]  # the fields of one server-sent event
News = list[Message]
Fetch = Callable[[], News]
GATHER_SECONDS = 0.002  # so that a burst of changes is one, and a press gets to the motor first


def event_stream(
    changes: Changes, fetch: Fetch, every_seconds: float | None = None
) -> EventSourceResponse:
    """Fetches after each change, but only when it can send, so no listener holds up another."""
    return EventSourceResponse(_follow(changes, fetch, every_seconds), sep="\n")


@functools.lru_cache(8)  # most listeners get the same few
def _encoded(**fields: Any) -> bytes:
    return ServerSentEvent(**fields, sep="\n").encode()


async def _follow(
    changes: Changes, fetch: Fetch, seconds: float | None
) -> AsyncIterator[Message | bytes]:
    with Audience.joined(changes) as (audience, woken):
        yield {"retry": 1000}
        while not changes.closed:
            woken.clear()
            news = await audience.fetch(fetch)
            if news:  # in one write, since each costs more than its bytes
                yield b"".join(_encoded(**each) for each in news)
            if len(news) < MOST_AT_ONCE:  # else it is catching up, with more to come
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await woken.wait()


class Audience:
    """The listeners on one event loop."""

    _each: ClassVar[dict[tuple[Changes, asyncio.AbstractEventLoop], "Audience"]] = {}

    def __init__(self, changes: Changes) -> None:
        self._loop = asyncio.get_running_loop()
        self._members: set[asyncio.Event] = set()
        self._asked: list[tuple[Fetch, asyncio.Future[News]]] = []
        self._waking = False
        self._listening = contextlib.ExitStack()
        self._listening.enter_context(changes.listening(self._wake))

    @classmethod
    @contextlib.contextmanager
    def joined(cls, changes: Changes) -> Iterator[tuple["Audience", asyncio.Event]]:
        """The event is set at each change."""
        key, woken = (changes, asyncio.get_running_loop()), asyncio.Event()
        audience = cls._each[key] = cls._each.get(key) or cls(changes)
        audience._members.add(woken)
        try:
            yield audience, woken
        finally:
            audience._members.remove(woken)
            if not audience._members:
                cls._each.pop(key)._listening.close()

    def _wake(self) -> None:
        """From any thread."""
        if not self._waking:
            self._waking = True
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(
                    self._loop.call_later, GATHER_SECONDS, self._wake_members
                )

    def _wake_members(self) -> None:
        self._waking = False
        for woken in self._members:
            woken.set()

    def fetch(self, fetch: Fetch) -> asyncio.Future[News]:
        """Runs it off the loop, with all the others that are asked for in this turn."""
        self._asked.append((fetch, self._loop.create_future()))
        if len(self._asked) == 1:
            self._loop.call_soon(self._fetch_all)
        return self._asked[-1][1]

    def _fetch_all(self) -> None:
        asked, self._asked = self._asked, []

        def hand_out(results: asyncio.Future[list[News | Exception]]) -> None:
            for (_, answer), result in zip(asked, results.result(), strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, list):
                    answer.set_result(result)
                else:
                    answer.set_exception(result)

        work = self._loop.run_in_executor(
            None, lambda: [_result_or_error(fetch) for fetch, _ in asked]
        )
        work.add_done_callback(hand_out)


def _result_or_error(fetch: Fetch) -> News | Exception:
    try:
        return fetch()
    except Exception as error:  # it ends that listener's stream, and no other
        return error
