"""Which tolls are worth paying for income."""

from attrs import frozen

from axisgame.plugin import State, control
from axisgame.rules.experimental.supply import Network, bases

SETTLED = "tolls settled"
_MOST_TRIES = 5000  # past this many choices of zones, the best so far stands


@frozen
class Plan:
    tolls: tuple[tuple[str, int], ...] = ()
    reopened: frozenset[str] = frozenset()  # by those tolls
    cut_off: frozenset[str] = frozenset()  # even then

    @property
    def cost(self) -> int:
        return sum(toll for _, toll in self.tolls)


def best_plan(state: State, power: str) -> Plan:
    """The tolls that leave most income. One zone may open several ways, so all are tried."""
    net = Network.of(state, power)
    free = net.spread(bases(state, power))
    lost = frozenset(n for n, owner in state.owners.items() if owner == power and n not in free)
    if not (lost and net.tolls) or (power == state.power and SETTLED in state.used):
        return Plan(cut_off=lost)
    worth = {name: control.worth(state, (name,)) for name in lost}
    beyond = {zone: net.spread([zone], free) for zone in sorted(net.tolls)}
    gates = {zone: set(net.onward[zone]) for zone in beyond}
    best, most, tries = Plan(cut_off=lost), 0, 0

    def search(reached: set[str], paid: tuple[str, ...], passed: frozenset[str], cost: int) -> None:
        nonlocal best, most, tries
        opened = lost & reached
        if (gain := sum(worth[name] for name in opened) - cost) > most:
            best, most = Plan(tuple((z, net.tolls[z]) for z in paid), opened, lost - opened), gain
        for zone in beyond:
            crossable = any(zone in net.onward[near] for near in gates[zone] & reached)
            if zone not in passed and crossable and tries < _MOST_TRIES:
                passed, tries = passed | {zone}, tries + 1
                if sum(worth.values()) - cost - net.tolls[zone] > most and gates[zone] - reached:
                    search(reached | beyond[zone], (*paid, zone), passed, cost + net.tolls[zone])

    search(free, (), frozenset(), 0)
    return best
