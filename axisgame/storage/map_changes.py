"""Merging a map file that states only its differences over the map that it extends."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from typing import Any

from attrs import Factory, frozen

from axisgame.core.reading import read
from axisgame.core.refusal import BadFile, did_you_mean

Table = dict[str, Any]
Tables = dict[str, Table]
_Pairs = tuple[tuple[str, ...], ...]


@frozen
class _Add:
    borders: _Pairs = ()


@frozen
class _Remove:
    regions: tuple[str, ...] = ()
    borders: _Pairs = ()
    canals: tuple[str, ...] = ()
    links: _Pairs = ()


@frozen
class _Changes:
    format: int
    title: str
    extends: str
    about: str = ""
    edition: str = ""
    turn_order: tuple[str, ...] = ()
    remove: _Remove = _Remove()
    add: _Add = _Add()
    sides: Tables = Factory(dict)
    powers: Tables = Factory(dict)
    regions: Tables = Factory(dict)
    canals: Tables = Factory(dict)
    drawing: Table = Factory(dict)


def merged(base: Mapping[str, Any], data: Mapping[str, Any]) -> Table:
    """The tables of a whole map. Only the merging is checked here, not the map that results."""
    changes = read(data, _Changes)
    whole = {"canals": {}, "drawing": {}, **deepcopy(dict(base))}
    # Not `extends`, or a save that carries these tables would be merged again.
    whole.update(format=changes.format, title=changes.title, based_on=changes.extends)
    whole |= {key: data[key] for key in ("about", "edition", "turn_order") if key in data}
    _remove(whole, changes.remove)
    _alter(whole["sides"], changes.sides, "sides", "capitals_to_win")
    _alter(whole["powers"], changes.powers, "powers", "side")
    _alter(whole["regions"], changes.regions, "regions", "adjacent")
    _alter(whole["canals"], changes.canals, "canals", "joins")
    _follow_stated_borders(whole["regions"], changes.regions)
    _add_borders(whole["regions"], changes.add.borders)
    _check_nothing_needs(changes.remove.regions, whole)
    _redraw(whole["drawing"], changes.drawing, whole["regions"])
    return whole


def _check_known(key: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        hint = did_you_mean(name, known) or " Correct it, or leave it out."
        raise BadFile(f"{key} names {name!r}, which is not in the map.{hint}")


def _pair(key: str, names: tuple[str, ...], regions: Tables) -> tuple[str, str]:
    if len(names) != 2 or names[0] == names[1]:
        raise BadFile(f'{key} takes pairs of different regions, such as [["Spain", "Algeria"]].')
    for name in names:
        _check_known(key, name, regions)
    return names[0], names[1]


def _set_border(regions: Tables, name: str, other: str, present: bool) -> None:
    """One side of a border. A list that needs no change keeps its order."""
    adjacent = regions[name]["adjacent"]
    if not present:
        regions[name]["adjacent"] = [each for each in adjacent if each != other]
    elif other not in adjacent:
        regions[name]["adjacent"] = sorted([*adjacent, other])


def _remove(whole: Table, remove: _Remove) -> None:
    regions, drawing = whole["regions"], whole["drawing"]
    for names in remove.links:
        one, other = _pair("remove.links", names, regions)
        links = drawing.get("links", [])
        drawing["links"] = [link for link in links if set(link["joins"]) != {one, other}]
        if drawing["links"] == links:
            raise BadFile(f"remove.links: no link joins {one} and {other}. Leave the pair out.")
    for names in remove.borders:
        one, other = _pair("remove.borders", names, regions)
        if other not in regions[one]["adjacent"]:
            raise BadFile(f"remove.borders: {one} does not border {other}. Leave the pair out.")
        _set_border(regions, one, other, present=False)
        _set_border(regions, other, one, present=False)
    for name in dict.fromkeys(remove.canals):
        _check_known("remove.canals", name, whole["canals"])
        del whole["canals"][name]
    for name in dict.fromkeys(remove.regions):
        _check_known("remove.regions", name, regions)
        for other in regions.pop(name)["adjacent"]:
            _set_border(regions, other, name, present=False)
        for layer in ("seas", "lands"):
            drawing.get(layer, {}).pop(name, None)
    _drop_idle_links(drawing, regions)


def _alter(tables: Tables, changes: Tables, key: str, needed: str) -> None:
    for name, table in changes.items():
        # Without the key that every entry needs, it is more likely misspelt than new.
        if name not in tables and needed not in table:
            raise BadFile(
                f"{key}.{name} is new to the map, so it needs the key {needed}."
                f"{did_you_mean(name, tables)}"
            )
        tables[name] = tables.get(name, {}) | table


def _follow_stated_borders(regions: Tables, changes: Tables) -> None:
    """Make the other side of each border agree with every `adjacent` that the file gives."""
    stated = {
        name: read(table["adjacent"], tuple[str, ...], f"regions.{name}.adjacent")
        for name, table in changes.items()
        if "adjacent" in table
    }
    unstated = [name for name in regions if name not in stated]
    for name, adjacent in stated.items():
        for other in adjacent:
            _check_known(f"regions.{name}.adjacent", other, regions)
        for other in unstated:
            _set_border(regions, other, name, present=other in adjacent)


def _add_borders(regions: Tables, borders: _Pairs) -> None:
    for names in borders:
        one, other = _pair("add.borders", names, regions)
        _set_border(regions, one, other, present=True)
        _set_border(regions, other, one, present=True)


def _check_nothing_needs(removed: tuple[str, ...], whole: Table) -> None:
    for name in (name for name in removed if name not in whole["regions"]):
        for power, table in whole["powers"].items():
            if table.get("capital") == name:
                raise BadFile(
                    f"remove.regions: {name} is a capital. Set powers.{power}.capital to another."
                )
        for canal, table in whole["canals"].items():
            for key in ("joins", "needs"):
                if name in read(table.get(key, []), tuple[str, ...], f"canals.{canal}.{key}"):
                    raise BadFile(
                        f"remove.regions: canals.{canal}.{key} names {name}. "
                        f"Change it, or list {canal} in remove.canals."
                    )


def _drop_idle_links(drawing: Table, regions: Tables) -> None:
    """A link goes with the border that it shows."""
    drawing["links"] = [
        link
        for link in drawing.get("links", [])
        if link["joins"][1] in regions.get(link["joins"][0], {}).get("adjacent", ())
    ]


def _redraw(drawing: Table, changes: Table, regions: Tables) -> None:
    _drop_idle_links(drawing, regions)
    for key, value in changes.items():
        where = f"drawing.{key}"
        if key in ("seas", "lands"):
            _alter(drawing.setdefault(key, {}), read(value, Tables, where), where, "outlines")
        elif key == "links":
            for link in read(value, tuple[Table, ...], where):
                _put_link(drawing, link, regions)
        else:
            drawing[key] = value


def _put_link(drawing: Table, link: Table, regions: Tables) -> None:
    key = "drawing.links.joins"
    names = read(link.get("joins", []), tuple[str, ...], key)
    if len(names) != 2:
        raise BadFile(f'{key} must name two regions, such as ["Spain", "Algeria"].')
    for name in names:
        _check_known(key, name, regions)
    if names[1] not in regions[names[0]]["adjacent"]:
        raise BadFile(f"{key}: {names[0]} does not border {names[1]}. List them in add.borders.")
    others = [each for each in drawing["links"] if set(each["joins"]) != set(names)]
    drawing["links"] = [*others, link]
