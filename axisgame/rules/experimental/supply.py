"""Tracing supply lines: over allied land, open canals and zones free of enemies."""

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush

from attrs import frozen

from axisgame.engine import control
from axisgame.engine.placement import Fee
from axisgame.engine.play import Play, pay
from axisgame.engine.stats import stat
from axisgame.model import words
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat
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
        what = f"passage through {words.listed(zones)}"
        return Fee(self.cost, what, frozenset(map(paid_mark, zones)), self.route)


def paid_mark(zone: str) -> str:
    return f"toll {zone}"


def pay_tolls(play: Play, line: Line) -> None:
    state, fee = play.state, line.fee
    state.used |= fee.used
    if fee.amount:
        text = f"{state.power} pays {words.amount(fee.amount, 'IPC')} for {fee.what}."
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


@frozen
class Network:
    """The regions that a power's lines can cross."""

    state: State
    power: str
    tolls: Mapping[str, int]  # zones that can be crossed only at a price
    closed: frozenset[str]

    @classmethod
    def of(cls, state: State, power: str) -> "Network":
        zones = blockades(state, power)
        if INTERDICTION not in state.rules.cards:
            return cls(state, power, {}, frozenset(zones))
        paid = state.used if power == state.power else ()
        due = {zone: toll for zone, toll in zones.items() if toll and paid_mark(zone) not in paid}
        return cls(state, power, due, frozenset())

    def onward(self, region: str) -> list[str]:
        """Where a line can go next. It may end in enemy land, but goes no further."""
        state, regions = self.state, self.state.board.regions
        if not regions[region].sea:
            if not control.is_friendly(state, self.power, region):
                return []
            return [n for n in regions[region].adjacent if self._admits(n)]
        return [
            name
            for name in regions[region].adjacent
            if self._admits(name) and not control.canal_fault(state, self.power, region, name)
        ]

    def _admits(self, region: str) -> bool:
        if self.state.board.regions[region].sea:
            return region not in self.closed
        return region in self.state.owners

    def spread(self, starts: Iterable[str], known: Iterable[str] = ()) -> set[str]:
        """All that is joined to these regions with no further toll, beyond what is known."""
        queue = list(starts)
        seen = {*queue, *known}
        for region in queue:
            for ahead in self.onward(region):
                if ahead not in seen and ahead not in self.tolls:
                    seen.add(ahead)
                    queue.append(ahead)
        return set(queue)

    def lines(self, starts: Iterable[str], goal: str = "") -> dict[str, Line]:
        """The cheapest line to every region, and of those the shortest. It may stop at a goal."""
        found: dict[str, Line] = {}
        heap: list[tuple[int, int, tuple[str, ...]]] = [
            (0, 1, (start,)) for start in sorted(starts)
        ]
        while heap and goal not in found:
            cost, length, route = heappop(heap)
            if route[-1] in found:
                continue
            due = tuple((zone, self.tolls[zone]) for zone in route if cost and zone in self.tolls)
            found[route[-1]] = Line(route, due)
            for ahead in self.onward(route[-1]):
                if ahead not in found:
                    heappush(heap, (cost + self.tolls.get(ahead, 0), length + 1, (*route, ahead)))
        return found


# The lines last traced, since a list of sites asks for one after another.
_last: list[tuple[object, dict[str, Line]]] = []


def lines_from(state: State, starts: Iterable[str]) -> dict[str, Line]:
    """The lines of the power whose turn it is."""
    net, ends = Network.of(state, state.power), sorted(starts)
    facts = (
        state.board.name,
        net.power,
        ends,
        net.tolls,
        net.closed,
        {**state.owners},
        {**state.taken},
    )
    if not (known := [lines for key, lines in _last if key == facts]):
        known = [net.lines(ends)]
        _last[:] = [(facts, known[0]), *_last[:1]]
    return known[0]


def line_to(state: State, territory: str) -> Line | None:
    return lines_from(state, bases(state, state.power)).get(territory)


def toll_fault(state: State, line: Line, beside: int = 0) -> str | None:
    if line.cost + beside <= state.cash[state.power]:
        return None
    total, cash = line.cost + beside, state.cash[state.power]
    return f"With {line.fee.what} that costs {total} IPCs, and {state.power} has {cash}."
