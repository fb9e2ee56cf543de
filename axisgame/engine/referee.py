"""What is done at the table rather than in the war: edits, real dice, standing orders."""

from collections import Counter

from axisgame.core.events import EventKind, Tally
from axisgame.core.refusal import Refusal
from axisgame.engine import control, setup, validation
from axisgame.engine.combat import battles
from axisgame.engine.movement import airfields
from axisgame.engine.operations import Play, tell
from axisgame.model import phrases
from axisgame.model.actions import (
    Edit,
    EditCash,
    EditOwner,
    EditTech,
    EditUnits,
    SetDice,
    SetLosses,
)
from axisgame.model.state import COMBAT, COMBAT_MOVE, NONCOMBAT_MOVE, State
from axisgame.model.units import Unit


def set_dice(play: Play, order: SetDice) -> None:
    if play.state.real_dice == order.real:
        raise Refusal("The dice are rolled that way already.")
    play.state.real_dice = order.real
    who = "The players roll real dice" if order.real else "The game rolls the dice"
    tell(play, EventKind.NOTE, f"{who} from now on.")


def set_losses(play: Play, order: SetLosses) -> None:
    state, power = play.state, order.power
    others = {p: kinds for p, kinds in state.loss_orders.items() if p != power}
    state.loss_orders = others | ({power: order.kinds} if order.kinds else {})
    how = f"loses {', then '.join(order.kinds)}" if order.kinds else "is asked about its losses"
    tell(play, EventKind.NOTE, f"{power} {how} from now on.", power)


def edit(play: Play, order: Edit) -> None:
    state, region = play.state, getattr(order, "region", "")
    if state.agenda:
        raise Refusal("The referee edits between battles. Finish this one, or take back the roll.")
    before = state.copy()
    try:
        text = _make(state, order)
    except Refusal as refusal:
        raise Refusal(f"In {region} {refusal.reason}") from None
    if state == before:
        raise Refusal("That edit would change nothing.")
    if state.phase in (COMBAT_MOVE, COMBAT, NONCOMBAT_MOVE):
        airfields.launch(state)
    if fault := validation.first_fault(state):
        raise Refusal(phrases.sentence(fault))
    if state.phase == COMBAT:
        fought = state.embattled - {battle.region for battle in state.battles}
        fresh = [b for b in battles.planned(state) if not (b.mission or b.region in fought)]
        state.battles = tuple(dict.fromkeys((*state.battles, *fresh)))
        state.embattled |= {battle.region for battle in fresh}
        play.next(battles.DropLapsed())
    tell(play, EventKind.EDITED, f"Referee: {text}.", region=region)


def _make(state: State, order: Edit) -> str:
    """Make an edit, and describe it with what it replaced."""
    match order:
        case EditUnits(region, force):
            was = phrases.force(state.rules, state.at(region)) or "no units"
            _set_units(state, region, force)
            now = phrases.force(state.rules, state.at(region)) or "no units"
            return f"{region} now has {now} (it had {was})"
        case EditOwner(region, power):
            was = state.owners.get(region, "neutral")
            setup.hand_to(state, region, power)
            state.taken.pop(region, None)
            stay = ", with enemy units in it" * bool(
                power and control.is_hostile(state, power, region)
            )
            return f"{region} is now {power or 'neutral'}{stay} (it was {was})"
        case EditCash(power, cash):
            had, state.cash[power] = state.cash[power], cash
            return f"{power} now has {phrases.ipcs(cash)} (it had {had})"
        case EditTech(power, advances):
            held, state.tech[power] = state.tech[power], advances
            now, was = (", ".join(each) or "no advances" for each in (advances, held))
            return f"{power} now has {now} (it had {was})"
    raise TypeError(order)


def _set_units(state: State, region: str, force: tuple[Tally, ...]) -> None:
    """Units that stay keep what they have done this turn; the rest are added unmoved."""
    wanted: Counter[tuple[str, str]] = Counter()
    for tally in force:
        wanted[tally.owner, tally.kind] += tally.count
    kept: list[Unit] = []
    carriers = {unit.aboard for unit in state.at(region)}
    for unit in sorted(
        state.at(region), key=lambda u: (u.aboard is not None, u.id not in carriers)
    ):
        if wanted[unit.owner, unit.kind] and unit.aboard in (None, *(ship.id for ship in kept)):
            wanted[unit.owner, unit.kind] -= 1
            kept.append(unit)
    state.units.pop(region, None)
    state.put(region, kept)
    setup.deploy(state, region, [Tally(*key, count) for key, count in wanted.items() if count])
