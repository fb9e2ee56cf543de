from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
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
from axisgame.model.units import Status, Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
rule.on(ORDER)(JOIN)
KIND = "fighter-bomber"


def _on_call(state: State, territory: str) -> dict[Unit, str]:
    """Those that could join its defence, each with where it is."""
    owner = state.owners.get(territory, "")
    if not owner or state.allied(state.power, owner) or not forces.defenders(state, territory):
        return {}
    return {
        unit: near
        for near in state.board.regions[territory].adjacent
        if not state.board.is_sea(near) and near not in state.embattled
        for unit in state.at(near)
        if unit.kind == KIND
        and state.allied(owner, unit.owner)
        and Status.STOOD_DOWN not in unit.status
        and not control.entry_fault(state, unit, territory)
    }


@rule.on(At.APPROACH)
def call_for_help(state: State, at: Occasion) -> list[Step]:
    return [Scramble(at.region)] * bool(_on_call(state, at.region))


@frozen
class Scramble(Step):
    tag = "special.scramble"
    region: str

    def ask(self, state: State) -> Choice | None:
        where = _on_call(state, self.region)
        if not where or Battle(self.region) not in state.battles:
            return None
        seat = forces.leader(state, self.region, list(where))
        found = groups.grouped(where, lambda unit: (f"in {where[unit]}",))
        options = (Option(JOIN.verb, "Join the defence", groups=found), Option("hold", "Stay"))
        if has_standing_order(state, seat):
            options = (Option(JOIN.verb, "Join the defence"), options[1])
        force = phrases.force(state.rules, where)
        prompt = f"{self.region} is attacked, and {force} beside it may join the defence."
        shown = options[: 2 - has_standing_order(state, seat)]
        return Choice(seat, prompt, options[0].action, shown, (self.region, *where.values()))

    def answer(self, play: Play, action: Action) -> None:
        state, where = play.state, _on_call(play.state, self.region)
        if (option := chosen(self.ask(state), action, "")).verb != JOIN.verb:
            return
        going = chosen_units(state, option, action) or list(where)
        for origin in dict.fromkeys(where[unit] for unit in going):
            units = [unit for unit in going if where[unit] == origin]
            shift(state, units, origin, self.region)
            who = phrases.force(state.rules, units)
            text = f"From {origin} to the defence of {self.region}: {who}."
            tell(play, EventKind.LEFT, text, units[0].owner, origin, units, (origin, self.region))
