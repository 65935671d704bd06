"""The tower and its throws."""

import io
import zipfile

from fastapi import APIRouter, Response

from zanzi.table import documents
from zanzi.web import bodies
from zanzi.web.callers import InLanguage, TheCommand, TheTable

router = APIRouter(tags=["tower"])
ALL_THE_DICE = bodies.Roll()


@router.get("/tower")
def get_tower(table: TheTable, language: InLanguage) -> documents.Tower:
    with table.lock:
        return table.thrower.document(language)


@router.post("/rolls", response_model=documents.Throw)
def roll(command: TheCommand, body: bodies.Roll = ALL_THE_DICE) -> Response:
    """A throw outside any match. If the tower holds more dice, the leftmost count."""
    return command.once(lambda caller: command.table.roll(body.count, body.kind, caller).result())


@router.get("/throws/{id}")
def get_throw(id: str, table: TheTable) -> documents.Throw:
    return table.records.throws.document(id)


@router.get(
    "/throws/{id}/photo", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
)
def get_photo(id: str, table: TheTable) -> Response:
    return Response(table.records.throws.photo(id), media_type="image/jpeg")


@router.get(
    "/corrections", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
def export_corrections(table: TheTable) -> Response:
    """The photographs for which players gave the faces, with a `labels.jsonl`."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        for name, content in table.records.corrections.exported():
            folder.writestr(name, content)
    saving = {"Content-Disposition": 'attachment; filename="corrections.zip"'}
    return Response(archive.getvalue(), headers=saving, media_type="application/zip")
