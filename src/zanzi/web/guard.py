"""What every POST goes through before a route sees it."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zanzi.web.problems import problem

LARGEST_BODY = 64 * 1024


def _is_foreign(headers: MutableHeaders) -> bool:
    try:
        return "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
    except ValueError:
        return True


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        headers = MutableHeaders(scope=scope)
        if _is_foreign(headers):
            refusal = problem(403, "A page from another site may not command the tower.")
            return await refusal(scope, receive, send)
        body, more = b"", True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body, more = body + message.get("body", b""), message.get("more_body", False)
            if len(body) > LARGEST_BODY:
                refusal = problem(413, f"A body has at most {LARGEST_BODY} bytes.")
                return await refusal(scope, receive, send)
        # The origin is checked, so a plain `curl -d` may go without naming its type.
        headers["content-type"] = "application/json"
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)
