"""Server-sent events. Each listener fetches for itself, so a stalled one holds up nobody."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import APIRouter, Header
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from zanzi.table.feed import Feed
from zanzi.web.callers import TheTable

router = APIRouter(tags=["events"])
HEARTBEAT_SECONDS = 15


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


async def _news(
    feed: Feed, fetch: Callable[[], str], heartbeat: str, seconds: float
) -> AsyncIterator[str]:
    loop, woken = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(woken.set)

    with feed.listening(wake):
        yield "retry: 1000\n\n"
        while not feed.closed:
            woken.clear()
            if news := await run_in_threadpool(fetch):
                yield news
                continue
            try:
                await asyncio.wait_for(woken.wait(), seconds)
            except TimeoutError:
                yield heartbeat


def event_stream(
    feed: Feed, fetch: Callable[[], str], heartbeat: str = ": still here\n\n",
    seconds: float = HEARTBEAT_SECONDS,
) -> EventStream:  # fmt: skip
    """Sends what `fetch` returns each time the feed wakes, and the heartbeat after a silence."""
    news = _news(feed, fetch, heartbeat, seconds)
    return EventStream(news, headers={"Cache-Control": "no-store"})


@router.get("/events", response_class=EventStream)
def events(table: TheTable, last_event_id: Annotated[int | None, Header()] = None) -> EventStream:
    """`match`, `throw`, `correction` and `tower` events, each with that document, in English.

    `reset` means that the events after `Last-Event-ID` are no longer kept: fetch what you need.
    """
    feed = table.records.feed
    seen = feed.last_id if last_event_id is None else last_event_id

    def fetch() -> str:
        nonlocal seen
        with table.lock:
            if not feed.can_resume_after(seen):
                seen = feed.last_id
                return f"id: {seen}\nevent: reset\ndata: {{}}\n\n"
            news = feed.after(seen)
        seen = news[-1].id if news else seen
        return "".join(f"id: {e.id}\nevent: {e.name}\ndata: {e.data}\n\n" for e in news)

    return event_stream(feed, fetch)
