"""`[reinforcements]`: defenders joining a battle from land beside it."""

from collections.abc import Callable

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
from axisgame.core.terms import Term, Touches
from axisgame.engine import control, groups
from axisgame.engine.answers import JOIN
from axisgame.engine.choices import chosen, chosen_units
from axisgame.engine.combat import forces
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.operations import Play, Step, shift, tell
from axisgame.engine.terms import ORDER, At, Occasion
from axisgame.model import phrases
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import Battle, State
from axisgame.model.units import Unit
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.file import ReinforcementsTable
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope

# It is given the battle's scope, and a unit after the region where it stands.
ON_CALL = Term[Callable[[Scope, str, Unit], bool]]("reinforcements", Touches.ORDERS)


@frozen
class Reinforce(Step):
    tag = "reinforce"
    rule: str
    region: str

    def on_call(self, state: State) -> dict[Unit, str]:
        """Those that could join the defence, each with where it is."""
        region, owner = self.region, state.owners.get(self.region, "")
        if not owner or state.allied(state.power, owner) or not forces.defenders(state, region):
            return {}
        return {
            unit: near
            for clause in state.rules.on(ON_CALL)
            if clause.rule == self.rule
            for near in state.board.regions[region].adjacent
            if not state.board.is_sea(near) and near not in state.embattled
            for unit in forces.defenders(state, near)
            if clause.call(Scope(state, unit.owner, region, unit=unit), near, unit)
            and state.allied(owner, unit.owner)
            and not control.is_irregular(state, unit)
            and not control.entry_fault(state, unit, region)
        }

    def ask(self, state: State) -> Choice | None:
        if not (where := self.on_call(state)) or Battle(self.region) not in state.battles:
            return None
        seat = forces.leader(state, self.region, list(where))
        found = groups.grouped(where, lambda unit: (f"in {where[unit]}",))
        options = [Option(JOIN.verb, "Join the defence", groups=found), Option("hold", "Stay")]
        if has_standing_order(state, seat):
            options = [Option(JOIN.verb, "Join the defence")]
        force = phrases.force(state.rules, where)
        prompt = f"{self.region} is attacked, and {force} beside it may join the defence."
        return Choice(seat, prompt, options[0].action, (*options,), (self.region, *where.values()))

    def answer(self, play: Play, action: Action) -> None:
        state, where = play.state, self.on_call(play.state)
        if (option := chosen(self.ask(state), action, "")).verb != JOIN.verb:
            return
        going = chosen_units(state, option, action) or list(where)
        for origin in dict.fromkeys(where[unit] for unit in going):
            units = [unit for unit in going if where[unit] == origin]
            shift(state, units, origin, self.region)
            who = phrases.force(state.rules, units)
            text = f"From {origin} to the defence of {self.region}: {who}."
            tell(play, EventKind.LEFT, text, units[0].owner, origin, units, (origin, self.region))


def reinforcements(context: Context, table: ReinforcementsTable) -> Clauses:
    def call(state: State, at: Occasion) -> list[Step]:
        step = Reinforce(context.card.id, at.region)
        return [step] * bool(step.on_call(state))

    yield ON_CALL, Queries(context).taking_part(table, table.units)
    yield from ((ORDER, JOIN), (At.APPROACH, call))
