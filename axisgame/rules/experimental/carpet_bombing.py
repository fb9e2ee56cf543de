from attrs import frozen

from axisgame.engine import control
from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.bombardment import Aftermath
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.combat.missions import Mission, strikers
from axisgame.engine.operations import Play, Step
from axisgame.engine.terms import ORDER
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
KILLS_ON = 4


def _targets(state: State, region: str) -> list[Unit]:
    """Fighters that have risen against the bombers are in the air, and are not among them."""
    return [
        unit for unit in forces.defenders(state, region) if not control.is_irregular(state, unit)
    ]


class Carpet(Mission):
    name = "carpet"
    title = "a carpet bombing"

    def unit_fault(self, state: State, unit: Unit) -> str | None:
        if unit.kind == "bomber" and state.knows(unit.owner, "heavy-bombers"):
            return None
        return rule.card.says(f"It takes a heavy bomber, and this {unit.kind} is none.")

    def target_fault(self, state: State, territory: str) -> str | None:
        if _targets(state, territory):
            return None
        return rule.card.says(
            f"There are no enemy units to bomb in {territory}; partisans are safe."
        )

    def strike(self, territory: str) -> Step:
        return LayCarpet(territory)


rule.on(ORDER)(Carpet())


@frozen
class LayCarpet(Step):
    tag = "experimental.carpet"
    region: str

    def run(self, play: Play) -> None:
        state, region = play.state, self.region
        shots = [Shot(unit, KILLS_ON) for unit in strikers(state, region, Carpet.name)]
        targets = _targets(state, region)
        after = Aftermath(region, tuple(unit.id for unit in targets), "The carpet bombing")
        play.next(*free_fire(state, region, shots, targets, outright=True), *after.steps(state))
