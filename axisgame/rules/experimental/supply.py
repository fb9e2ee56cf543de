"""Tracing supply lines: over allied land, open canals and zones free of enemies."""

from collections.abc import Iterable, Mapping
from copy import copy
from heapq import heappop, heappush

from attrs import Factory, frozen

from axisgame.plugin import Board, Domain, Fee, Play, Stat, State, control, pay, phrases, stat
from axisgame.rules.experimental.home_guard import second_capital

INTERDICTION = "experimental.interdiction"


@frozen
class Line:
    route: tuple[str, ...]
    tolls: tuple[tuple[str, int], ...] = ()  # each zone that has yet to be paid for

    @property
    def cost(self) -> int:
        return sum(toll for _, toll in self.tolls)

    @property
    def fee(self) -> Fee:
        zones = [zone for zone, _ in self.tolls]
        what = f"passage through {phrases.listed(zones)}"
        return Fee(self.cost, what, frozenset(map(paid_mark, zones)), self.route)


def paid_mark(zone: str) -> str:
    return f"toll {zone}"


def pay_tolls(play: Play, line: Line) -> None:
    state, fee = play.state, line.fee
    state.used |= fee.used
    if fee.amount:
        text = f"{state.power} pays {phrases.ipcs(fee.amount)} for {fee.what}."
        pay(play, state.power, fee.amount, text)


def complexes(state: State, power: str) -> list[str]:
    held = (name for name, owner in state.owners.items() if owner == power)
    return sorted(name for name in held if control.complex_in(state, name))


def bases(state: State, power: str) -> list[str]:
    """Where its lines run to: its capital, else its second capital, else any of its complexes."""
    if control.holds_capital(state, power):
        return [state.board.powers[power].capital]
    seat = second_capital(state, power)
    return [seat] if seat else complexes(state, power)


def blockades(state: State, power: str) -> dict[str, int]:
    """Each zone with enemy ships in it, and their attack strength with their aircraft."""
    board, allies = state.board, state.board.allies[power]
    return {
        zone: sum(
            stat(state, unit, Stat.ATTACK)
            for unit in stack
            if unit.owner not in allies and state.kind(unit).domain is not Domain.LAND
        )
        for zone, stack in state.units.items()
        if board.regions[zone].sea and control.is_hostile(state, power, zone)
    }


@frozen(eq=False)
class Network:
    """The regions that a power's lines can cross."""

    tolls: Mapping[str, int]  # zones that can be crossed only at a price
    # Where a line can go next. It may end in enemy or neutral land, but goes no further.
    onward: Mapping[str, list[str]]
    traced: dict[tuple[str, ...], dict[str, Line]] = Factory(dict)

    @classmethod
    def of(cls, state: State, power: str) -> "Network":
        """A list of sites asks again and again, so the last of each power is kept."""
        paid = state.used if power == state.power else frozenset()
        facts = [
            state.rules,
            state.owners,
            state.taken,
            paid,
            state.tech,
            state.effects,
            state.units,
        ]
        latest = state.board.derived(_latest_networks)
        known, network = latest.get(power, ([], None))
        if network is None or known != facts:
            network = cls._survey(state, power, paid)
            latest[power] = [state.rules, *map(copy, facts[1:])], network
        return network

    @classmethod
    def _survey(cls, state: State, power: str, paid: frozenset[str]) -> "Network":
        board, zones = state.board, blockades(state, power)
        tolled = INTERDICTION in state.rules.cards
        due = {z: toll for z, toll in zones.items() if tolled and toll and paid_mark(z) not in paid}
        shut = {} if tolled else zones
        allies = board.allies[power]
        onward = {
            name: [near for near in region.adjacent if near not in shut]
            if region.sea or state.owners.get(name) in allies
            else []
            for name, region in board.regions.items()
        }
        for canal in board.canals:
            if control.canal_fault(state, power, *canal.joins):
                for end in canal.joins:
                    onward[end] = [near for near in onward[end] if near not in canal.joins]
        return cls(due, onward)

    def spread(self, starts: Iterable[str], known: Iterable[str] = ()) -> set[str]:
        """All that is joined to these regions with no further toll, beyond what is known."""
        queue = list(starts)
        seen = {*queue, *known}
        for region in queue:
            for ahead in self.onward[region]:
                if ahead not in seen and ahead not in self.tolls:
                    seen.add(ahead)
                    queue.append(ahead)
        return set(queue)

    def lines(self, starts: Iterable[str]) -> dict[str, Line]:
        """The cheapest line to every region, and of those the shortest."""
        found: dict[str, Line] = {}
        heap: list[tuple[int, int, tuple[str, ...]]] = [
            (0, 1, (start,)) for start in sorted(starts)
        ]
        while heap:
            cost, length, route = heappop(heap)
            if route[-1] in found:
                continue
            due = tuple((z, self.tolls[z]) for z in route if z in self.tolls) if cost else ()
            found[route[-1]] = Line(route, due)
            for ahead in self.onward[route[-1]]:
                if ahead not in found:
                    heappush(heap, (cost + self.tolls.get(ahead, 0), length + 1, (*route, ahead)))
        return found


def _latest_networks(board: Board) -> dict[str, tuple[list[object], Network | None]]:
    """By power, with the facts that each was traced from."""
    return {}


def lines_from(state: State, starts: Iterable[str]) -> dict[str, Line]:
    """The lines of the power whose turn it is."""
    network, ends = Network.of(state, state.power), tuple(sorted(starts))
    if ends not in network.traced:
        network.traced[ends] = network.lines(ends)
    return network.traced[ends]


def line_to(state: State, territory: str) -> Line | None:
    return lines_from(state, bases(state, state.power)).get(territory)


def toll_fault(state: State, line: Line, beside: int = 0) -> str | None:
    if line.cost + beside <= state.cash[state.power]:
        return None
    total, cash = line.cost + beside, state.cash[state.power]
    return f"With {line.fee.what} that costs {phrases.ipcs(total)}, and {state.power} has {cash}."
