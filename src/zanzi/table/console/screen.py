"""The document from which a page draws the whole screen."""

from pydantic import BaseModel, Field

from zanzi.dice import Kind
from zanzi.table import documents
from zanzi.table.console.page import Item, Place, Scene
from zanzi.table.describe import cell
from zanzi.text import Language


class ScreenItem(BaseModel):
    id: str
    label: str
    detail: str | None
    place: Place
    row: str | None
    preview: documents.Cell
    marked: bool

    @classmethod
    def of(cls, item: Item, language: Language) -> "ScreenItem":
        return cls(
            id=item.id,
            label=item.label.said(language),
            detail=item.detail.said(language) if item.detail else None,
            place=item.place,
            row=item.row,
            preview=cell(item.preview, language),
            marked=item.marked,
        )


class Screen(BaseModel):
    scene: Scene
    title: str
    prompt: str | None
    items: list[ScreenItem]
    highlighted: str = Field(description="The id of the item that the button will run.")
    notice: str | None
    prose: list[str]
    names: list[str]
    typed: list[int] | None = Field(description="Faces entered so far; 0 for a hidden one.")
    kind: Kind
    tower: documents.Tower
    match: documents.Match | None
    throw: documents.Throw | None
