"""Map files."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from attrs import Factory, evolve, frozen

from axisgame.core.files import expanded, maps_folder, naming, read_text
from axisgame.core.reading import parse_toml, read
from axisgame.core.refusal import BadFile, did_you_mean
from axisgame.model.board import Board, Canal, Power, Region, Side
from axisgame.model.drawing import Drawing
from axisgame.rules.edition import edition
from axisgame.rules.language.setup import reordered
from axisgame.storage.map_changes import Tables, merged

FORMAT = 1
MOST_REGIONS = 2000


@frozen
class _MapFile:
    format: int
    title: str
    sides: Tables
    powers: Tables
    regions: Tables
    drawing: dict[str, Any] = Factory(dict)
    canals: Tables = Factory(dict)
    about: str = ""
    edition: str = "classic"
    turn_order: tuple[str, ...] = ()  # if not the order in which the powers are written
    based_on: str = ""  # what `extends` named, once the tables are merged
    extends: str = ""  # never set here, but offered when the key is misspelt


@frozen
class Heading:
    """What a list of maps says of one."""

    name: str
    title: str
    about: str
    edition: str


def heading(name: str) -> Heading:
    """Only the keys above a shipped map's first table are read, since the rest is long."""
    top = parse_toml(read_text(_shipped_path(name)).partition("\n[")[0])
    played = top.get("edition", heading(top["extends"]).edition if "extends" in top else "classic")
    return Heading(name, top["title"], top.get("about", ""), played)


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in maps_folder().glob("*.toml"))


@cache
def shipped_map(name: str) -> Board:
    return _load(_shipped_path(name))


def _shipped_path(name: str) -> Path:
    known = shipped_maps()
    if name not in known:
        hint = did_you_mean(name, known) or f" The maps are: {', '.join(known)}."
        raise BadFile(f"there is no map called {name!r}.{hint}")
    return maps_folder() / f"{name}.toml"


def find_map(name: str, beside: Path = Path()) -> Board:
    """A map that comes with the game, by name, or a player's own, by its file."""
    if name.casefold().endswith(".toml"):
        return _load(beside / expanded(name))
    return shipped_map(name.strip().casefold())


def is_shipped(board: Board) -> bool:
    return board.name in shipped_maps() and (board.printed or board) is shipped_map(board.name)


def base_of(board: Board) -> str:
    """The name of the map that this one extends, or "" if it stands alone."""
    return str(board.source.get("based_on", ""))


def _load(path: Path, bases: tuple[str, ...] = ()) -> Board:
    with naming(path):
        return read_board(path.stem, parse_toml(read_text(path)), bases)


def _extended(data: Mapping[str, Any], bases: tuple[str, ...]) -> dict[str, Any]:
    name = read(data["extends"], str, "extends").strip().casefold()
    if name.endswith(".toml") or re.search(r"[/\\]", name):
        raise BadFile(
            "extends names a map that comes with the game, not a file. "
            f"The maps are: {', '.join(shipped_maps())}."
        )
    if name in bases:
        circle = " > ".join((*bases[bases.index(name) :], name))
        raise BadFile(f"extends goes in a circle: {circle}. One of them must stand alone.")
    with naming("extends"):
        path = _shipped_path(name)
    return merged(_load(path, (*bases, name)).source, {**data, "extends": name})


def read_board(name: str, data: Mapping[str, Any], bases: tuple[str, ...] = ()) -> Board:
    """`bases` are the maps that `extends` has led through to reach this one."""
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise BadFile(f"this map has format {version}, and needs a newer axisgame.")
    if "extends" in data:
        data = _extended(data, bases)
    file = read(data, _MapFile)
    if len(file.regions) > MOST_REGIONS:
        raise BadFile(f"a map has at most {MOST_REGIONS} regions.")
    board = Board(
        name,
        file.title,
        {n: read({"name": n, **t}, Side, f"sides.{n}") for n, t in file.sides.items()},
        {
            n: read({"name": n, "initial": n[:1], **t}, Power, f"powers.{n}")
            for n, t in file.powers.items()
        },
        {n: read({"name": n, **t}, Region, f"regions.{n}") for n, t in file.regions.items()},
        tuple(read({"name": n, **t}, Canal, f"canals.{n}") for n, t in file.canals.items()),
        file.edition,
        data,
    )
    if fault := next(_faults(board), None):
        raise BadFile(fault)
    with naming("edition"):
        edition(board.edition)
    return evolve(reordered(board, file.turn_order), printed=None) if file.turn_order else board


def drawing_of(board: Board) -> Drawing:
    """Read only when a screen needs it, and then once."""
    return board.derived(_read_drawing)


def _read_drawing(board: Board) -> Drawing:
    with naming(f"map {board.name}"):
        drawing = read(board.source.get("drawing", {}), Drawing, "drawing")
        for fault in drawing.faults(list(board.regions)):
            raise BadFile(fault)
    return drawing


def _faults(board: Board) -> Iterator[str]:
    def unknown(key: str, name: str, known: Mapping[str, object]) -> Iterator[str]:
        if name not in known:
            yield f"{key} names {name!r}, which is not in the map.{did_you_mean(name, known)}"

    if len(board.sides) != 2 or {p.side for p in board.powers.values()} < board.sides.keys():
        yield "a map has two sides, each with at least one power."
    for name in (*board.powers, *board.regions):
        if not name.strip() or re.search(r"[:>#,()\n]", name):
            yield f"the name {name!r} cannot be written in an order: leave out : > # , ( )."
    for name, power in board.powers.items():
        yield from unknown(f"powers.{name}.side", power.side, board.sides)
        if power.plays_with:
            yield from unknown(
                f"powers.{name}.plays_with", power.plays_with, dict.fromkeys(board.turns)
            )
            if (major := board.powers.get(power.plays_with)) and major.side != power.side:
                yield f"powers.{name}.plays_with must name a power of its own side."
        if power.capital or not power.plays_with:
            yield from unknown(f"powers.{name}.capital", power.capital, board.regions)
        if not re.fullmatch("#[0-9a-fA-F]{6}", power.colour):
            yield f'powers.{name}.colour must look like "#b5483f".'
    for name, region in board.regions.items():
        for key in (key for key in ("owner", "original_owner") if getattr(region, key)):
            yield from unknown(f"regions.{name}.{key}", getattr(region, key), board.powers)
        if region.value < 0:
            yield f"regions.{name}.value cannot be below 0."
        for other in region.adjacent:
            yield from unknown(f"regions.{name}.adjacent", other, board.regions)
            if name not in board.regions[other].adjacent:
                yield f"regions.{other}.adjacent must list {name}, since {name} lists it."
    for canal in board.canals:
        for other in (*canal.joins, *canal.needs):
            yield from unknown(f"canals.{canal.name}", other, board.regions)
