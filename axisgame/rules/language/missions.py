"""`[missions.VERB]`: what aircraft can fly out to do, beside Classic's raid."""

from attrs import frozen

from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.combat.aftermath import Aftermath
from axisgame.engine.combat.missions import Mission, Raid, complex_fault, missions, strikers
from axisgame.engine.operations import Play, Step
from axisgame.engine.terms import ORDER
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.language import english
from axisgame.rules.language.context import Clauses
from axisgame.rules.language.effects import Effects
from axisgame.rules.language.file import MissionTable
from axisgame.rules.language.orders import check_verb
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope, Subject
from axisgame.rules.language.steps import Run


class _FromFile(Mission):
    def __init__(self, effects: Effects, verb: str, table: MissionTable) -> None:
        context, queries = effects.context, Queries(effects.context)
        check_verb(verb)
        self.name, self.title = verb, phrases.flowed(table.title)[:40] or f"a {verb} mission"
        self.draws_flak, self._card, self._table = table.flak, context.card, table
        self.divisor = context.number("divided_by", table.divided_by)
        if self.divisor < 1 or (table.then and self.divisor > 1):
            raise Refusal("divided_by is 1 or more, and is for a raid, which has no then.")
        self._who = f"{english.whose(table.powers, table.units)}{english.terms(table)}"
        self._place = table.where and english.regions(table.where)
        self._for = queries.concerns(table.powers)
        self._kinds = queries.units("units", table.units).has
        with context.at(gives=["unit"]):
            self._holds = queries.conditions(table)
        with context.at(gives=["here"]):
            self._where = queries.concerns((), table.where)
            self._targets = table.at and effects.targets(table.at)
        with context.at(gives=["here", "these", "number"]):
            self.body = effects.program("then", table.then)

    def unit_fault(self, state: State, unit: Unit) -> str | None:
        scope, table = Scope(state, unit.owner, unit=unit), self._table
        if self._for(scope) and self._kinds(scope, "", unit) and self._holds(scope):
            return None
        return self._card.says(phrases.flowed(table.reason)[:300] or f"It is only for {self._who}.")

    def target_fault(self, state: State, territory: str) -> str | None:
        scope, table = Scope(state, state.power, territory), self._table
        if table.where and not self._where(scope):
            return self._card.says(f"Its target is {self._place}.")
        if self._targets and not self._targets(scope)[1]:
            return self._card.says(f"There are no enemy units in {territory} that it can hit.")
        if not table.then:
            return complex_fault(state, territory)
        owner = state.owners.get(territory, "")
        if control.is_hostile(state, state.power, territory) or self._targets:
            return None
        enemy = owner in state.board.enemies[state.power]
        return None if enemy else self._card.says(f"The enemy has nothing in {territory}.")

    def strike(self, territory: str) -> Step:
        return Deliver(self._card.id, self.name, territory, self.body)


class _Raid(_FromFile, Raid):
    def unit_fault(self, state: State, unit: Unit) -> str | None:
        return super().unit_fault(state, unit) or Raid.unit_fault(self, state, unit)

    strike = Raid.strike


@frozen
class Deliver(Step):
    tag = "mission-effects"
    rule: str
    mission: str
    region: str
    key: str

    def run(self, play: Play) -> None:
        state, region = play.state, self.region
        flight = tuple(strikers(state, region, self.mission))
        about = Subject(state.power, region, units=flight, number=len(flight), mission=self.mission)
        enemies = tuple(u.id for u in state.at(region) if not state.allied(state.power, u.owner))
        what = phrases.sentence(missions(state)[self.mission].title)
        play.next(Run(self.rule, self.key, about), Aftermath(region, enemies, what))


def mission(effects: Effects, verb: str, table: MissionTable) -> Clauses:
    yield ORDER, (_FromFile if table.then else _Raid)(effects, verb, table)
