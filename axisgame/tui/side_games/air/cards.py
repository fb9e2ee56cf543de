"""An aircraft's card, and the list of them all."""

from rich.text import Text

from axisgame.model.phrases import amount
from axisgame.side_games.air import types
from axisgame.side_games.air.state import Aircraft, Fate, Fight, Side
from axisgame.side_games.air.types import AREAS
from axisgame.tui.style.theme import BAD, GOLD, GOOD, QUIET, SEAT_COLOURS, lines, on_colour

# Not the powers' own, some of which are too near the marks on the field.
COLOURS = dict(zip(Side, SEAT_COLOURS, strict=False))
_FATES = {
    Fate.DOWN: ("down", BAD),
    Fate.THROUGH: ("at the target", GOOD),
    Fate.LEFT: ("gone home", QUIET),
}


def _chip(plane: Aircraft) -> Text:
    return Text.assemble((f" {plane.name} ", on_colour(COLOURS[plane.side])))


def _condition(plane: Aircraft) -> Text:
    if plane.fate in _FATES:
        return Text(*_FATES[plane.fate])
    bursts = amount(plane.bursts, "burst")
    load = "loaded" if plane.loaded else "empty" if plane.is_bomber else bursts
    return Text.assemble(
        ("crippled", BAD) if plane.crippled else load, (" ▲fire" * bool(plane.fires), f"bold {BAD}")
    )


def card(plane: Aircraft) -> Text:
    kind = plane.kind
    if plane.is_bomber:
        dice = "/".join(f"d{sides}" if sides else "–" for sides in kind.guns)
        arms = f"guns {dice}"
    else:
        arms = f"{plane.pilot} · firepower {kind.firepower}{' 30mm' * kind.cannon}"
    rows = [
        Text.assemble(_chip(plane), (f" {types.title(plane.type)}", "bold")),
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


def roster(fight: Fight, shown: str) -> Text:
    rows = []
    for plane in fight.aircraft.values():
        flying = f" h{plane.height} s{plane.speed} " if plane.fate is Fate.FLYING else " "
        hits = (f" {plane.hits}■" * bool(plane.hits), BAD)
        mark = ("▸" if plane.name == shown else " ", GOLD)
        rows.append(Text.assemble(mark, _chip(plane), (flying, QUIET), _condition(plane), hits))
    return lines(rows)
