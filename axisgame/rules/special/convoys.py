from collections.abc import Iterator

from axisgame.plugin import (
    DELIVERY,
    SURVEYS,
    Attempt,
    Delivery,
    Domain,
    Forbid,
    Rule,
    Spot,
    State,
    Status,
    Survey,
    Viewer,
    control,
    needs_complex,
    phrases,
    production_limits,
)

rule = Rule.beside(__file__)
TRANSPORT, INFANTRY, BERTHS = "transport", "infantry", 2
_MOST_CHAINS = 2000  # from one complex; a sea full of transports has too many to try


def _size(kind: str) -> int:
    return 1 if kind == INFANTRY else BERTHS


def _berths(state: State) -> dict[str, int]:
    """Each zone that can be part of a chain, with the room that its transports have left."""
    found = {}
    for zone, stack in state.units.items():
        ours = (u for u in stack if u.kind == TRANSPORT and u.owner == state.power)
        if ships := sum(Status.NEW not in ship.status for ship in ours):
            if not control.is_hostile(state, state.power, zone):
                found[zone] = BERTHS * ships
    for bought in state.purchases:
        if bought.via and bought.via[-1] in found:
            found[bought.via[-1]] -= _size(bought.kind)
    return found


def _chains(state: State, berths: dict[str, int]) -> Iterator[tuple[str, ...]]:
    """Every chain from a complex: the complex, then its zones."""
    regions = state.board.regions
    for plant in production_limits(state) if berths else ():
        chains: list[tuple[str, ...]] = [(plant,)]
        for chain in chains:
            for zone in regions[chain[-1]].adjacent if len(chains) < _MOST_CHAINS else ():
                if zone in berths and zone not in chain:
                    if not control.canal_fault(state, state.power, chain[-1], zone):
                        chains.append((*chain, zone))
        yield from chains[1:]


def _ways(state: State, berths: dict[str, int], territory: str) -> list[tuple[str, ...]]:
    """The chains that end beside a territory, the shortest first."""
    near = state.board.regions[territory].adjacent
    if berths.keys().isdisjoint(near) or not control.is_friendly(state, state.power, territory):
        return []
    return sorted(
        (c for c in _chains(state, berths) if c[-1] in near and c[0] != territory), key=len
    )


def _has_transport_beside(state: State, shore: str) -> bool:
    zones = filter(state.board.is_sea, state.board.regions[shore].adjacent)
    return any(u.kind == TRANSPORT and u.owner == state.power for z in zones for u in state.at(z))


def _travels(state: State, kind: str) -> bool:
    return state.rules.kinds[kind].domain is not Domain.SEA and needs_complex(state, kind)


@rule.on(DELIVERY)
def by_convoy(state: State, kind: str, territory: str) -> Iterator[Delivery]:
    # It is asked of every region, and few have a transport beside them.
    if not (control.is_friendly(state, state.power, territory) and _travels(state, kind)):
        return
    if not _has_transport_beside(state, territory):
        return
    berths = _berths(state)
    for chain in _ways(state, berths, territory):
        # Infantry fills a half-empty transport before it starts on another. The farthest are
        # used first, since the nearer ones can serve more shores.
        for zone in sorted(chain[:0:-1], key=lambda zone: not berths[zone] % BERTHS):
            if berths[zone] >= _size(kind):
                yield Delivery((*chain, territory), (zone,))


@rule.on(Forbid.PLACE)
def why_not(state: State, attempt: Attempt) -> str | None:
    """Explains the refusal for a friendly shore with no complex and a transport beside it."""
    shore = attempt.destination
    if not control.is_friendly(state, state.power, shore) or shore in production_limits(state):
        return None
    if not _has_transport_beside(state, shore):
        return None
    for kind in (unit.kind for unit in attempt.units if _travels(state, unit.kind)):
        if not any(by_convoy(state, kind, shore)):
            if _ways(state, _berths(state), shore):
                return f"The transports that reach {shore} have no room for another {kind}."
            return (
                f"No working complex of {state.power} is in {shore}, or joined to it by transports."
            )
    return None


@rule.on(SURVEYS)
def survey(state: State, viewer: Viewer) -> Iterator[Survey]:
    berths, spots = _berths(state), []
    for name in sorted(state.owners):
        if ways := _ways(state, berths, name):
            best = max(ways, key=lambda chain: sum(berths[zone] for zone in chain[1:]))
            room = [berths[zone] for zone in best[1:]]
            others = phrases.amount(sum(each // BERTHS for each in room), "other unit")
            text = f"From {best[0]}: room for {sum(room)} infantry, or {others}."
            spots.append(Spot(name, f"{sum(room)} infantry", text, (*best, name), sum(room) > 0))
    where = "Where chains of transports could place new units now."
    yield Survey("Convoys", where if spots else "No transport lies beside a complex.", tuple(spots))
