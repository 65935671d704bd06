"""Who is asking: their language, and whether they have asked this before."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends, Header, Query, Request, Response
from pydantic import BaseModel

from zanzi.table.console.console import Console
from zanzi.table.receipts import Caller
from zanzi.table.table import Table
from zanzi.text import LANGUAGES, Language


def language_of(request: Request) -> Language:
    """`?lang=`, else the first that we speak in Accept-Language, else English."""
    wishes = [
        request.query_params.get("lang", ""),
        *request.headers.get("accept-language", "").split(","),
    ]
    spoken = (known for wish in wishes for known in LANGUAGES if wish.strip().lower()[:2] == known)
    return next(spoken, "en")


async def _language(request: Request, lang: Annotated[Language | None, Query()] = None) -> Language:
    return language_of(request)


async def _table(request: Request) -> Table:
    table: Table = request.app.state.table
    return table


async def _console(request: Request) -> Console:
    console: Console = request.app.state.console
    return console


InLanguage = Annotated[Language, Depends(_language)]
TheTable = Annotated[Table, Depends(_table)]
TheConsole = Annotated[Console, Depends(_console)]


@dataclass(frozen=True)
class Command:
    table: Table
    caller: Caller

    def once(
        self, run: Callable[[Caller], BaseModel], version: int | None = None, status: int = 200
    ) -> Response:
        """Runs it, unless its Idempotency-Key has an answer already."""
        with self.table.records.receipts.claim(self.caller) as earlier:
            answer = earlier or run(replace(self.caller, version=version)).model_dump_json()
        return Response(answer, status, media_type="application/json")


async def _command(
    request: Request,
    table: TheTable,
    language: InLanguage,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
) -> Command:
    digest = hashlib.sha256(request.url.path.encode() + b"\n" + await request.body()).hexdigest()
    return Command(table, Caller(language, key=idempotency_key, request=digest))


TheCommand = Annotated[Command, Depends(_command)]
