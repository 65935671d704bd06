"""Every part in its place, and how to print it."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from build123d import Compound, Pos, Rot

from cad import base, chamber, drive, mast, panel, screws, sizes
from cad.solids import Solid

Motion = Literal["fixed", "floor", "door"]
Turn = tuple[float, float, float]  # degrees about x, y and z
UPRIGHT, UPSIDE_DOWN = (0, 0, 0), (180, 0, 0)


@dataclass(frozen=True)
class Part:
    name: str
    solid: Solid
    colour: str
    apart: tuple[float, float, float] | None  # its shift in the exploded view, if it is shown
    printed: Turn | None = None  # or else bought
    moves_with: Motion = "fixed"

    def on_the_bed(self) -> Solid:
        assert self.printed is not None
        turned = Rot(*self.printed) * self.solid
        extent = turned.bounding_box()
        return Pos(-extent.center().X, -extent.center().Y, -extent.min.Z) * turned

    def moved(self, floor: float = 0, door: float = 0) -> Solid:
        """With the floor turned and the door opened, by so many degrees."""
        if self.moves_with == "door":
            hinge = Pos(*sizes.HINGE)
            return hinge * Rot(Z=-door) * hinge.inverse() * self.solid
        return Rot(Z=floor) * self.solid if self.moves_with == "floor" else self.solid


@cache
def parts() -> list[Part]:
    door, duct = (-90, -90, 300), (70, 0, 280)
    panes = Compound([chamber.pane(heading) for heading in chamber.DOOR_WINDOWS])
    return [
        Part("tub", base.tub(), "grey", (0, 0, -90), UPRIGHT),
        Part("panel", panel.panel(), "grey", (0, -50, -90), (180 - panel.SLOPE, 0, 0)),
        Part("housing", drive.housing(), "grey", (0, 0, 75), UPRIGHT),
        Part("deck", base.deck(), "grey", (0, 0, 165), UPRIGHT),
        Part("floor", drive.floor(), "dark", (0, 0, 225), UPSIDE_DOWN, "floor"),
        *(
            Part("bump", Pos(*at) * drive.bump(), "dark", (0, 0, 240), UPRIGHT, "floor")
            for at in drive.BUMPS
        ),
        Part("wall", chamber.wall(), "grey", (0, 0, 280), UPRIGHT),
        Part("door", chamber.door(), "grey", door, UPRIGHT, "door"),
        Part("cover", chamber.cover(), "grey", duct, (0, 90, 0)),
        Part("lantern", mast.lantern(), "white", (0, 0, 330), UPRIGHT),
        Part("shade", mast.shade(), "grey", (0, 0, 460), UPRIGHT),
        Part("roof", mast.roof(), "dark", (0, 0, 520), UPRIGHT),
        Part("cap", mast.cap(), "dark", (0, 0, 595), UPSIDE_DOWN),
        Part("motor", drive.motor(), "metal", (0, 0, 50)),
        Part("coupler", drive.coupler(), "brass", (0, 0, 105), moves_with="floor"),
        Part("bearings", drive.bearings(), "metal", (0, 0, 122)),
        Part("screws", screws.together(screws.SCREWS), "metal", None),
        Part("Pi", base.pi(), "green", (0, 0, -40)),
        Part("circuit board", base.circuit_board(), "green", (0, 0, -10)),
        Part("button", panel.button(), "red", (0, -50, -90)),
        Part("knob", panel.knob(), "dark", (0, -50, -90)),
        Part("panes", panes, "clear", door, moves_with="door"),
        Part("back pane", chamber.pane(chamber.BACK_WINDOW), "clear", (0, 0, 280)),
        Part("plungers", screws.together(screws.PLUNGERS), "metal", None, moves_with="door"),
        Part("switches", Compound(chamber.switches()), "red", (0, 0, 280)),
        Part("LED strip", mast.strip(), "brass", (0, 0, 460)),
        Part("camera", mast.camera(), "green", (0, 0, 550)),
    ]


def named(name: str) -> Part:
    return next(part for part in parts() if part.name == name)


def to_print() -> dict[str, Solid]:
    """One of each, as it lies on the bed."""
    printed = {part.name: part.on_the_bed() for part in parts() if part.printed is not None}
    return {"gauge": drive.gauge(), **printed}
