"""Likely mistakes about who holds what."""

from axisgame.model import names, phrases
from axisgame.model.units import Trait
from axisgame.rules.checking.review import Doubts, Review
from axisgame.rules.language.context import RELATIONS
from axisgame.rules.language.file import Effect, IncomeTable


def income(review: Review) -> Doubts:
    """An ally's land goes back to the ally when it is freed."""
    state, context = review.state, review.context()
    for key, table in review.every(IncomeTable):
        places, powers = context.named_regions(table.holding or ()), review.powers(table.powers)
        owners = {place: state.board.regions[place].owner for place in places}
        barred = [
            [p for p, owner in owners.items() if owner != power and state.allied(power, owner)]
            for power in sorted(powers)
        ]
        never = [place for place in places if all(place in each for each in barred)]
        if found := never if table.each else all(barred) and barred[0]:
            yield (
                f"{key}.holding",
                f" never pays{' for all' * table.each}: a power must hold the land itself, and "
                f"{found[0]} belongs to {owners[found[0]]}. For what a side holds, did you mean "
                "if = { holds = [...] }?",
            )


def receivers(review: Review) -> Doubts:
    for key, effect in review.every(Effect):
        if effect.to and not effect.move and RELATIONS.keys().isdisjoint(effect.to):
            if len(powers := review.context().named_powers(effect.to)) > 1:
                text = f" is one power, so only one of {phrases.listed(powers)} receives."
                yield f"{key}.to", f"{text} Did you mean {powers[0]}?"


def garrisons(review: Review) -> Doubts:
    state, setup = review.state, review.rule.file.setup
    lurking = state.rules.with_trait[Trait.IRREGULAR]
    for table in ("owners", "units", "add_units") if setup else ():
        for name in getattr(setup, table):
            holder = state.owners.get(region := names.region(state.board, name))
            units = [u for u in state.at(region) if u.kind not in lurking]
            if holder and (foes := [u for u in units if not state.allied(holder, u.owner)]):
                yield (
                    f"setup.{table}.{name}",
                    f" leaves {phrases.force(state.rules, foes)} in land that {holder} holds. "
                    f'Did you mean to replace them, as with units = {{ "{region}" = "" }}?',
                )
