"""What effects do to the units and the land on the board."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from axisgame.core.events import Event, EventKind, Tally
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import carriers, control, setup, validation
from axisgame.engine.combat import aim, forces
from axisgame.engine.combat.casualties import Hits, TakeHits
from axisgame.engine.combat.retreat import FindDecks
from axisgame.engine.operations import Play, Step, destroy, shift, tell
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Domain, Status, Unit
from axisgame.rules.language.queries import Found


def by_region(found: Iterable[Found]) -> dict[str, list[Unit]]:
    """Less those that an event named, which are nowhere."""
    stacks: dict[str, list[Unit]] = {}
    for region, unit in found:
        if unit.id:
            stacks.setdefault(region, []).append(unit)
    return stacks


def checked(play: Play, change: Callable[[Play], None]) -> None:
    """Make a change unless it would leave a position that no game could have."""
    trial = Play(play.state.copy(), play.dice.copy())
    change(trial)
    if fault := validation.first_misplaced(trial.state):
        if not validation.first_misplaced(play.state):
            raise Refusal(f"That cannot be done, since then {fault}")
    change(play)


def _check_welcome(state: State, unit: Unit, region: str) -> None:
    """Units that appeared among enemies would be in a battle that nobody declared."""
    fighting = state.battle is not None and state.battle.region == region
    held = control.is_friendly(state, unit.owner, region) or control.is_irregular(state, unit)
    if not (fighting or held or control.is_safe(state, unit.owner, region)):
        raise Refusal(f"No {unit.owner} {unit.kind} can be put in {region}, which is not friendly.")


def add(play: Play, title: str, region: str, force: Sequence[Tally]) -> None:
    state = play.state
    for tally in force:
        _check_welcome(state, Unit(0, tally.kind, tally.owner), region)
    at_sea = state.board.is_sea(region)
    aircraft = state.rules.in_domain[Domain.AIR]
    setup.deploy(state, region, force)
    if at_sea and any(t.kind in aircraft for t in force):
        if any(u.kind in aircraft and u.aboard is None and not u.route for u in state.at(region)):
            raise Refusal(f"No carrier in {region} has room for new aircraft.")
    text = f"{title} adds {phrases.spelled(state.rules, force)} in {region}."
    play.tell(Event(EventKind.PLACED, text, force[0].owner, region, units=tuple(force)))


def alter(
    play: Play,
    title: str,
    found: Iterable[Found],
    how: Callable[[Unit], Unit],
    kind: EventKind,
    deed: str,
) -> None:
    state = play.state
    for region, units in by_region(found).items():
        altered = [how(unit) for unit in units]
        for old, new in zip(units, altered, strict=True):
            if not state.allied(old.owner, new.owner):
                _check_welcome(state, new, region)
        state.put(region, altered)
        told = f"{title}: {phrases.force(state.rules, units)} in {region} {deed}."
        owner, into = altered[0].owner, altered[0].kind * (kind is EventKind.CONVERTED)
        tallies = phrases.tallies(state.rules, units)
        play.tell(Event(kind, told, owner, region, units=tallies, into=into))


def move(play: Play, title: str, found: Iterable[Found], destination: str) -> None:
    state = play.state
    for origin, units in by_region(found).items():
        ids = {unit.id for unit in units}
        going = [u if u.aboard in ids else evolve(u, aboard=None, chosen=None) for u in units]
        going = [evolve(unit, shore="", mission="") for unit in going]
        for unit in going:
            if not (state.board.is_sea(destination) and carriers.fits_deck(state, unit)):
                _check_welcome(state, unit, destination)
            refuse_if(control.entry_fault(state, unit, destination))
        shift(state, going, origin, destination)
        aircraft = [u for u in going if state.kind(u).domain is Domain.AIR and u.aboard is None]
        # Decks that take new aircraft are filled first.
        aircraft = carriers.stow(state, destination, aircraft, new=True)
        if state.board.is_sea(destination) and carriers.stow(state, destination, aircraft):
            raise Refusal(f"The carriers in {destination} have no room for that many.")
        text = f"{title}: {phrases.force(state.rules, units)} from {origin} to {destination}."
        tell(play, EventKind.LEFT, text, units[0].owner, origin, units, (origin, destination))


def hand_over(play: Play, rule: str, regions: Iterable[str], power: str) -> None:
    state = play.state
    for region in regions:
        if not state.board.is_sea(region) and state.owners.get(region, "") != power:
            if state.at(region) and (not power or control.is_hostile(state, power, region)):
                raise Refusal(
                    f"{region} cannot pass to {power or 'neutrality'} with others' units there."
                )
            state.taken.setdefault(region, state.owners.get(region, ""))
            works = [unit for unit in state.at(region) if control.is_installation(state, unit)]
            setup.hand_to(state, region, power)
            text = f"{state.rules.cards[rule].title}: {region} passes to {power or 'neutrality'}."
            play.tell(Event(EventKind.CAPTURED, text, power, region, rule=rule))
            if works:
                text = f"{power} takes over {phrases.force(state.rules, works)} in {region}."
                tell(play, EventKind.SEIZED, text, power, region, works)


def afterwards(state: State, region: str) -> list[Step]:
    """Aircraft whose carrier has sunk land at once, unless they are in a battle."""
    fighting = state.battle is not None and state.battle.region == region
    return [FindDecks(region)] * (state.board.is_sea(region) and not fighting)


def remove(play: Play, title: str, found: Iterable[Found], how_many: int | None) -> list[Step]:
    steps: list[Step] = []
    for region, units in by_region(found).items():
        if how_many is None:
            destroy(play, region, units, f", by {title}")
        elif how_many > 0:
            side = _one_side(play.state, units)
            steps.append(hit(region, side, how_many, destroys=True))
            how_many -= len(side)
        steps += afterwards(play.state, region)
    return steps


def hit(region: str, units: Sequence[Unit], count: int, destroys: bool) -> Step:
    ids = tuple(unit.id for unit in units)
    return TakeHits(region, ids, (Hits(count),), at_once=True, outright=destroys)


def _one_side(state: State, units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if state.allied(units[0].owner, unit.owner)]


def targets(state: State, found: Iterable[Found], submerged: bool) -> tuple[str, list[Unit]]:
    """Those of one side in the first region that has any, less those who are out of the fight."""
    marked = state.battle.marked if state.battle else ()
    able = ((r, u) for r, u in found if u.id not in marked and not is_cargo(state, u))
    able = ((r, u) for r, u in able if submerged or Status.STOOD_DOWN not in u.status)
    return next(((r, _one_side(state, units)) for r, units in by_region(able).items()), ("", []))


def is_cargo(state: State, unit: Unit) -> bool:
    return unit.aboard is not None and state.kind(unit).domain is not Domain.AIR


def shots(state: State, units: Sequence[Unit]) -> list[aim.Shot]:
    """At their values in the battle, if they are in one. What follows it is in no first round."""
    if (battle := state.battle) and battle.round:
        if battle.retreated or not forces.both_stand(state, battle.region):
            state = evolve(state, battle=evolve(battle, round=battle.round + 1))
    attacking = state.allied(state.power, units[0].owner)
    fighting = {s.unit.id: s for s in aim.side_shots(state, attacking)} if state.battle else {}
    return [fighting.get(s.unit.id, s) for s in aim.plain_shots(state, units, attacking)]
