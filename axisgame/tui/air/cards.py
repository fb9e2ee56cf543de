"""An aircraft's card, and the list of them all."""

from rich.text import Text

from axisgame.sidegames.air import types
from axisgame.sidegames.air.state import Aircraft, Fate, Fight
from axisgame.sidegames.air.types import AREAS
from axisgame.tui.looks import BAD, GOLD, GOOD, QUIET, lines, on_colour
from axisgame.tui.side.desk import Desk

_FATES = {
    Fate.DOWN: ("down", BAD),
    Fate.THROUGH: ("at the target", GOOD),
    Fate.LEFT: ("left", QUIET),
}


def _chip(desk: Desk, plane: Aircraft) -> Text:
    fight: Fight = desk.position
    return Text.assemble((f" {plane.name} ", on_colour(desk.colour(fight.seats[plane.side]))))


def _condition(plane: Aircraft) -> Text:
    if plane.fate in _FATES:
        return Text(*_FATES[plane.fate])
    load = "loaded" if plane.loaded else "empty" if plane.is_bomber else f"{plane.bursts} bursts"
    return Text.assemble(
        ("crippled", BAD) if plane.crippled else load, (" ▲fire" * bool(plane.fires), f"bold {BAD}")
    )


def card(desk: Desk, plane: Aircraft) -> Text:
    kind = plane.kind
    if plane.is_bomber:
        dice = " ".join(f"d{sides}" if sides else "–" for sides in kind.guns)
        arms = f"guns front to rear {dice}"
    else:
        arms = f"{plane.pilot} · firepower {kind.firepower}{' 30mm' * kind.cannon}"
    rows = [
        Text.assemble(_chip(desk, plane), (f" {types.title(plane.type)}", "bold")),
        Text.assemble(
            f"level {plane.height} · speed {plane.speed}/{plane.top_speed} · ", _condition(plane)
        ),
        Text(f"{arms} · def {kind.defence}", QUIET),
    ]
    for area in AREAS:
        marked = plane.damage.get(area, 0)
        boxes = ("■" * marked, BAD), ("□" * (kind.size(area) - marked), "")
        rows.append(
            Text.assemble(
                (f"{area:<9}", QUIET), *boxes, (" ▲ fire" * (area in plane.fires), f"bold {BAD}")
            )
        )
    return lines(rows)


def roster(desk: Desk, shown: str) -> Text:
    fight: Fight = desk.position
    rows = []
    for plane in fight.aircraft.values():
        flying = f" h{plane.height} s{plane.speed} " if plane.fate is Fate.FLYING else " "
        hits = (f" {plane.hits}■" * bool(plane.hits), BAD)
        mark = ("▸" if plane.name == shown else " ", GOLD)
        rows.append(
            Text.assemble(mark, _chip(desk, plane), (flying, QUIET), _condition(plane), hits)
        )
    return lines(rows)
