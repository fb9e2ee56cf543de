"""The three bomb actions, which alone score."""

from attrs import evolve

from axisgame.side_games.race import economy, phrases
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import BOMBERS, BOMBS, MONEY, PIECES, PLUTONIUM, Goods
from axisgame.side_games.race.state import COUNTER, Part, Play, Race


def build_fault(race: Race, order: Order) -> str | None:
    """What all can see comes first, so that a refusal never shows that a card is held."""
    card = BOMBS[order.name]
    if short := economy.shortage(race, order.name, card.crew, {card.fuel: card.amount}):
        return short
    return None if order.name in race.own.hand else f"{race.seat} has no {order.name} in hand."


def build(play: Play, order: Order) -> None:
    race, own, card = play.race, play.race.own, BOMBS[order.name]
    fuel = {card.fuel: card.amount}
    economy.send(race, order.name, card.crew, fuel)
    own.hand = tuple(name for name in own.hand if name != order.name)
    own.built += (order.name,)
    play.announce(
        Part.BUILD,
        f"{race.seat} builds the bomb {order.name} with {phrases.listed(fuel, card.crew)}: "
        f"{card.worth(own.tested)} points, and {own.score} in all.",
    )


def _unbuilt(race: Race, name: str) -> str | None:
    return None if name in race.own.built else f"{race.seat} has no built bomb called {name}."


def test_fault(race: Race, order: Order) -> str | None:
    if race.own.tested:
        return f"{race.seat} has made its test, and there is only one in a game."
    if BOMBS[order.name].fuel != PLUTONIUM:
        return f"Only a plutonium bomb is tested, and {order.name} is a uranium one."
    return _unbuilt(race, order.name)


def test(play: Play, order: Order) -> None:
    race, own, name = play.race, play.race.own, order.name
    economy.begin_placing(race)
    own.built = tuple(other for other in own.built if other != name)
    own.loaded = tuple(other for other in own.loaded if other != name)
    own.counter, race.counters = race.counters[0], race.counters[1:]
    race.under += (name,)
    race.shifts = tuple(evolve(s, place=COUNTER) if s.place == name else s for s in race.shifts)
    play.announce(
        Part.TEST,
        f"{race.seat} sets off {name} in a test, and takes the counter worth {own.counter}. "
        f"Its plutonium bombs score their higher value: {own.score} in all.",
    )


def loading(name: str) -> Goods:
    return {MONEY: BOMBS[name].loading, BOMBERS: 1}


def load_fault(race: Race, order: Order) -> str | None:
    if order.name in race.own.loaded:
        return f"{order.name} is loaded already, and a bomb is loaded only once."
    return _unbuilt(race, order.name) or economy.shortage(
        race, f"Loading {order.name}", {}, loading(order.name)
    )


def load(play: Play, order: Order) -> None:
    race, cost = play.race, loading(order.name)
    economy.send(race, order.name, {}, cost)
    race.own.loaded += (order.name,)
    play.announce(
        Part.LOAD,
        f"{race.seat} loads {order.name} with {phrases.listed(cost)}: "
        f"{PIECES.load_points} points, and {race.own.score} in all.",
    )
