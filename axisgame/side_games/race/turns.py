"""Which orders are legal, what each comes to, and the passing of turns."""

from collections.abc import Callable, Iterator

from axisgame.model.phrases import amount
from axisgame.side_games.race import bombs, designs, economy, sites, strikes
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import ANY, BOMBERS, BOMBS, ENGINEERS, SITES, SPACES
from axisgame.side_games.race.state import Part, Play, Race, Stage

PART_FOR = {"build": Part.BUILD, "test": Part.TEST, "load": Part.LOAD}


def _end_turn(play: Play, order: Order | None = None) -> None:
    race = play.race
    race.stage, race.may_strike, race.repairs, race.spies = Stage.OPEN, False, 0, 0
    race.turns += 1
    if race.left is None:
        race.seat = race.from_seat(race.seat)[1]
    else:
        race.left -= 1
    race.delegated &= bool(race.left)


def _pass_fault(race: Race, order: Order) -> str | None:
    if race.stage is Stage.OPEN:
        return "A turn either places workers or retrieves them, and this one has done neither."
    return None


def _retrieve_fault(race: Race, order: Order) -> str | None:
    if race.stage is not Stage.OPEN:
        return "Retrieving takes a whole turn, and this is a placing turn."
    return None


def _retrieve(play: Play, order: Order) -> None:
    race = play.race
    hired = sum(map(race.own.contractors, race.own.staff))
    gone = f", and lets {amount(hired, 'contractor')} go" * bool(hired)
    play.tell(f"{race.seat} retrieves {amount(economy.call_home(race), 'worker')}{gone}.")
    _end_turn(play)


def _skip_fault(race: Race, order: Order) -> str | None:
    return "Only the war's programme turns can be skipped." if race.left is None else None


def _skip(play: Play, order: Order) -> None:
    """An idle turn retrieves, so that a programme that is given up blocks nothing for ever."""
    race = play.race
    if race.stage is not Stage.OPEN:
        _end_turn(play)
    if race.left and any(shift.seat == race.seat for shift in race.shifts):
        _retrieve(play, order)
    race.left, race.delegated = 0, False


_ORDERS: dict[str, tuple[Callable[[Race, Order], str | None], Callable[[Play, Order], None]]] = {
    "work": (sites.work_fault, sites.work),
    "construct": (sites.construct_fault, sites.construct),
    "strike": (strikes.strike_fault, strikes.strike),
    "mend": (strikes.mend_fault, strikes.mend),
    "build": (bombs.build_fault, bombs.build),
    "test": (bombs.test_fault, bombs.test),
    "load": (bombs.load_fault, bombs.load),
    "pick": (designs.pick_fault, designs.pick),
    "pass": (_pass_fault, _end_turn),
    "retrieve": (_retrieve_fault, _retrieve),
    "skip": (_skip_fault, _skip),
}


def closed_fault(race: Race) -> str | None:
    if race.winner:
        return f"The race is over: {race.winner} has won."
    return f"{race.seat} has no programme turn left." if race.left == 0 else None


def fault(race: Race, order: Order) -> str | None:
    if closed := closed_fault(race):
        return closed
    if race.draft and order.verb != "pick":
        return f"That must wait: {race.decider} is picking a design."
    if (part := PART_FOR.get(order.verb)) and part not in race.parts:
        return f"The rule by which to {order.verb} a bomb is not in force."
    return _ORDERS[order.verb][0](race, order)


def carry_out(play: Play, order: Order) -> None:
    """The order must be legal."""
    race = play.race
    _ORDERS[order.verb][1](play, order)
    if order.verb in PART_FOR and Part.VICTORY in race.parts and race.own.score >= race.target:
        race.winner, race.delegated = race.seat, False
        play.announce(
            Part.VICTORY, f"{race.seat} wins the bomb race, with {race.own.score} points."
        )


def orders_at(race: Race, name: str, worker: str = "") -> list[Order]:
    """What could be meant by pointing at a site or a card, the likeliest first, legal or not."""
    own = race.own
    if name in race.draft:
        return [Order("pick", count=race.draft.index(name) + 1)]
    if name in own.built:
        return [Order("load", name), *[Order("test", name)] * bool(BOMBS[name].tested)]
    if name in BOMBS:
        return [Order("build", name)]
    if name in race.market:
        plain = Order("construct", name, worker)
        cheap = worker != ENGINEERS and economy.crew_for(own.stock, {ANY: 1}) != {ENGINEERS: 1}
        return [plain, *[Order("construct", name, ENGINEERS)] * cheap]
    if own.buildings.get(name):
        return [Order("mend", name)]
    site = SITES[name]
    worker = worker if ANY in site.crew else ""
    goods = [next(iter(lot)) for lot in site.gives] if site.gives[1:] else [""]
    found = [Order("work", name, worker, good) for good in goods]
    if race.may_strike and race.owner(name) not in ("", race.seat):
        most = max(1, own.stock[BOMBERS])
        found[:0] = [Order("strike", name, count=count) for count in range(1, most + 1)]
    return found


def legal_orders(race: Race) -> Iterator[Order]:
    buildings = (name for each in race.programmes.values() for name in each.buildings)
    names = (*race.draft, *SPACES, *race.market, *buildings, *race.own.hand, *race.own.built)
    tried = [order for name in names for order in orders_at(race, name)]
    return (o for o in (*tried, Order("pass"), Order("retrieve")) if not fault(race, o))
