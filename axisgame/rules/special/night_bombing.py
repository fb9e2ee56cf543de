from axisgame.engine.combat.missions import Raid
from axisgame.engine.terms import ORDER
from axisgame.model.state import State
from axisgame.model.units import Trait, Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
POWERS = ("Germany", "UK", "USA")


class NightRaid(Raid):
    name = "night raid"
    title = "a night raid"
    draws_flak = False
    divisor = 2

    def unit_fault(self, state: State, unit: Unit) -> str | None:
        if unit.owner in POWERS and Trait.RAIDS in state.kind(unit).traits:
            return None
        return rule.card.says("Only German, British and American bombers raid by night.")


rule.on(ORDER)(NightRaid())
