"""Setting a race out, as it begins or as a scenario has it; and telling an impossible one."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import Factory, frozen

from axisgame.core.events import EventKind
from axisgame.core.reading import read, under
from axisgame.core.refusal import BadFile, Refusal
from axisgame.model import names
from axisgame.side_games.race import designs, sites
from axisgame.side_games.race.pieces import (
    BOMBS,
    BUILDINGS,
    GOODS,
    LENGTHS,
    LONG,
    MONEY,
    PIECES,
    SITES,
    TRACKS,
    WORKERS,
    Goods,
)
from axisgame.side_games.race.state import COUNTER, GAME, Play, Programme, Race

SEATS = ("Red", "Blue", "Green", "Gold", "Violet")
_MOST = 9999  # of anything that has no track


@frozen
class Arranged:
    """A programme in a scenario. All its workers are ready."""

    stock: Goods = Factory(dict)
    buildings: tuple[str, ...] = ()
    damage: dict[str, int] = Factory(dict)
    spies: int = 0
    hand: tuple[str, ...] = ()
    built: tuple[str, ...] = ()
    loaded: tuple[str, ...] = ()
    counter: int | None = None


def bare_race(sides: Mapping[str, str], length: str = LONG) -> Race:
    """With no card dealt. `sides` gives each seat's side, in the order of play."""
    plan = LENGTHS[length]
    if str(len(sides)) not in plan.targets:
        least, most = min(plan.targets), max(plan.targets)
        raise Refusal(f"The bomb race is for {least} to {most} programmes, not {len(sides)}.")
    programmes = {}
    for (seat, side), money in zip(sides.items(), plan.start_money, strict=False):
        stock = dict.fromkeys(GOODS, 0) | plan.start | {MONEY: money}
        programmes[seat] = Programme(side, stock, {kind: stock[kind] for kind in WORKERS})
    counters = plan.counters[str(len(sides))]
    return Race(programmes, next(iter(sides)), counters, tuple(BOMBS), length=length)


def on_its_own(players: int, data: object) -> Race:
    """Beside its programmes, a scenario's table may name a `length`."""
    tables = read(data, dict[str, Any], f"side.{GAME}")
    named = read(tables.pop("length", LONG), str, f"side.{GAME}.length")
    with under("length"):
        length = names.one_of(named, LENGTHS, "length of game")
    return arranged(bare_race({seat: seat for seat in SEATS[:players]}, length), tables)


def deal(play: Play) -> None:
    """Open the market, and give its first designs to each programme that has no bomb."""
    sites.fill_market(play)
    for each in play.race.programmes.values():
        for wanted in () if each.hand or each.built else LENGTHS[play.race.length].designs:
            each.hand += designs.draw_among(play, wanted)
    play.tell("The market opens, and the first bomb designs are dealt.", EventKind.DRAWN)


def arranged(race: Race, data: object) -> Race:
    race, where = race.copy(), f"side.{GAME}"
    for key, plan in read(data, dict[str, Arranged], where).items():
        with under(f"{where}.{key}"):
            _arrange(race, race.programmes[names.one_of(key, race.programmes, "programme")], plan)
    if fault := first_fault(race):
        raise BadFile(f"{where}: {fault}")
    return race


def _arrange(race: Race, own: Programme, plan: Arranged) -> None:
    def cards(listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.one_of(name, BOMBS, "bomb") for name in listed)

    own.stock |= {names.one_of(good, GOODS, "good"): n for good, n in plan.stock.items()}
    own.staff = {kind: own.stock[kind] for kind in WORKERS}
    built = dict.fromkeys(plan.buildings, 0) | plan.damage
    own.buildings = {names.one_of(name, BUILDINGS, "building"): n for name, n in built.items()}
    own.hand, own.loaded = cards(plan.hand), cards(plan.loaded)
    own.built = tuple(dict.fromkeys((*cards(plan.built), *own.loaded)))
    own.spies, own.counter = plan.spies, plan.counter
    race.deck = tuple(name for name in race.deck if name not in (*own.hand, *own.built))
    race.counters = tuple(value for value in race.counters if value != own.counter)


def arrangement(race: Race) -> dict[str, dict[str, Any]]:
    found = {}
    for seat, own in race.programmes.items():
        plan = {
            "stock": {good: own.stock[good] for good in TRACKS} | own.staff,
            "buildings": list(own.buildings),
            "damage": {name: points for name, points in own.buildings.items() if points},
            "spies": own.spies,
            "hand": list(own.hand),
            "built": list(own.built),
            "loaded": list(own.loaded),
        }
        found[seat] = {k: v for k, v in plan.items() if v}
        if own.tested:
            found[seat]["counter"] = own.counter
    return found


def first_fault(race: Race) -> str | None:
    seats, owned = race.programmes, race.programmes.values()
    if race.length not in LENGTHS:
        return f"there is no length of game called {race.length[:40]}."
    if not (counters := LENGTHS[race.length].counters.get(str(len(seats)))):
        return f"the race cannot have {len(seats)} programmes."
    named = {race.seat, race.winner or race.seat, *race.pickers, *(s.seat for s in race.shifts)}
    if unknown := named - seats.keys():
        return f"{min(unknown)[:40]} has no programme."
    cards = [*race.deck, *race.under, *race.draft, *(c for p in owned for c in p.hand + p.built)]
    if odd := Counter(cards) - Counter(tuple(BOMBS)) or Counter(tuple(BOMBS)) - Counter(cards):
        return f"the bomb {min(odd)[:40]} is not in exactly one place."
    built = Counter([*race.market, *(name for own in owned for name in own.buildings)])
    if odd := built - Counter(tuple(BUILDINGS)):
        return f"the building {min(odd)[:40]} is unknown, or in two places."
    taken = [own.counter for own in owned if own.counter is not None]
    if sorted((*race.counters, *taken), reverse=True) != list(counters):
        values = ", ".join(map(str, counters))
        return f"the test counters are {values}, one of each."
    if len(race.market) > len(PIECES.prices) or len(race.draft) != len(race.pickers):
        return "the market or the draft has the wrong number of cards."
    if min(race.turns, race.left or 0, race.repairs, race.spies) < 0 or (race.left or 0) > _MOST:
        return "a count of turns, repairs or spies is out of range."
    for shift in race.shifts:
        places = (*SITES, *seats[shift.seat].built, COUNTER)
        if (
            shift.place not in places
            or shift.crew.keys() - WORKERS
            or min(shift.crew.values(), default=0) < 1
        ):
            return f"no such crew can stand on {shift.place[:40]}."
    faults = (_programme_fault(race, seat) for seat in seats)
    if fault := next(filter(None, faults), None):
        return fault
    short = [kind for kind in WORKERS if race.free_contractors(kind) < 0]
    return f"there are not so many {short[0]} for hire." if short else None


def _programme_fault(race: Race, seat: str) -> str | None:
    own = race.programmes[seat]
    if own.stock.keys() != set(GOODS) or own.staff.keys() != set(WORKERS):
        return f"{seat} must have a count of each of {', '.join(GOODS)}."
    for good, count in own.stock.items():
        most = PIECES.tracks.get(good, _MOST)
        if not 0 <= count <= most:
            return f"{seat} has {count} {good}, and that goes from 0 to {most}."
    for kind in WORKERS:
        out = sum(shift.crew.get(kind, 0) for shift in race.shifts if shift.seat == seat)
        if own.stock[kind] + out != own.staff[kind]:
            return f"{seat}'s {kind} do not add up."
    if Counter(own.loaded) - Counter(own.built):
        return f"{seat} has loaded a bomb that it has not built, or one twice."
    if not 0 <= own.spies <= PIECES.most_spies or min(own.buildings.values(), default=0) < 0:
        return f"{seat}'s spies or damage are out of range."
    return None
