"""Sending workers, paying and receiving."""

from axisgame.core.refusal import Reason
from axisgame.side_games.race import phrases
from axisgame.side_games.race.pieces import ANY, LABORERS, PIECES, WORKERS, Goods
from axisgame.side_games.race.state import Race, Shift, Stage


def crew_for(stock: Goods, needed: Goods, wish: str = "") -> Goods | None:
    """Who goes, if enough are ready. For any worker: the kind wished, laborers, the most spare."""
    crew = dict(needed)
    open_places = crew.pop(ANY, 0)
    for kind, count in crew.items():
        if stock[kind] < count:
            return None
    for _ in range(open_places):
        spare = {kind: stock[kind] - crew.get(kind, 0) for kind in WORKERS}
        if spare.get(wish):
            kind = wish
        else:
            kind = LABORERS if spare[LABORERS] else max(spare, key=spare.__getitem__)
        if not spare[kind]:
            return None
        crew[kind] = crew.get(kind, 0) + 1
    return crew


def shortage(race: Race, what: str, crew: Goods, pays: Goods, wish: str = "") -> str | None:
    """What the seat lacks for something, as a refusal."""
    stock = race.own.stock
    missing = {good: n - stock[good] for good, n in (crew | pays).items() if n > stock.get(good, n)}
    idle = sum(max(0, stock[kind] - crew.get(kind, 0)) for kind in WORKERS)
    if idle < crew.get(ANY, 0):
        missing[ANY] = crew[ANY] - idle
    if missing:
        takes, lacks = phrases.listed(crew, pays), phrases.listed(missing)
        shortage = f"{race.seat} is short of {lacks}."
        return Reason(f"{what} takes {takes}, and {shortage}", brief=shortage)
    if wish and wish not in (crew_for(stock, crew, wish) or ()):
        able = ANY in crew
        one = wish.removesuffix("s")
        return f"{race.seat} has no {one} ready." if able else f"{what} has no place for a {one}."
    return None


def send(race: Race, place: str, needed: Goods, pays: Goods, wish: str = "") -> Goods:
    """Put a crew on a place and pay for it, which makes this a placing turn."""
    stock = race.own.stock
    crew = crew_for(stock, needed, wish)
    assert crew is not None
    for good, count in (crew | pays).items():
        stock[good] -= count
    race.shifts += (Shift(race.seat, place, crew),) * bool(crew)
    begin_placing(race)
    return crew


def begin_placing(race: Race) -> None:
    if race.stage is Stage.OPEN:
        race.stage = Stage.PLACING


def room_for(race: Race, good: str, wanted: int) -> int:
    """How many of them the seat can take: tracks end, and so do the contractors."""
    own = race.own
    if good in WORKERS:
        regulars = max(0, PIECES.most_workers - own.staff[good])
        return min(wanted, regulars + race.free_contractors(good))
    return min(wanted, PIECES.tracks[good] - own.stock[good]) if good in PIECES.tracks else wanted


def receive(race: Race, gives: Goods) -> Goods:
    taken = {good: room_for(race, good, count) for good, count in gives.items()}
    for good, count in taken.items():
        race.own.stock[good] += count
        if good in WORKERS:
            race.own.staff[good] += count
    return taken


def call_home(race: Race) -> int:
    """Bring back the seat's workers, and turn spies out of its buildings. Returns how many came."""
    own, staying = race.own, []
    for shift in race.shifts:
        if shift.seat != race.seat and shift.place in own.buildings:
            for kind, count in shift.crew.items():
                race.programmes[shift.seat].stock[kind] += count
        elif shift.seat != race.seat:
            staying.append(shift)
    race.shifts, ready = tuple(staying), sum(own.stock[kind] for kind in WORKERS)
    own.staff = {kind: min(count, PIECES.most_workers) for kind, count in own.staff.items()}
    own.stock.update(own.staff)
    return max(0, sum(own.staff.values()) - ready)
