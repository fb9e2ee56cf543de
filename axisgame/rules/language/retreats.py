"""`[retreats.VERB]`: defenders leaving a battle."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.refusal import Refusal
from axisgame.core.terms import Term, Touches
from axisgame.engine import carriers, control, groups
from axisgame.engine.answers import Answer
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import forces
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.combat.retreat import leave
from axisgame.engine.operations import Play, Step
from axisgame.engine.terms import ORDER, At
from axisgame.model import phrases
from axisgame.model.actions import Choose
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit
from axisgame.rules.language import english
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.file import Haven, RetreatTable
from axisgame.rules.language.orders import check_verb
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope


@frozen
class Way:
    verb: str
    table: RetreatTable
    may_leave: Callable[[Scope, str, Unit], bool]


WAY_OUT = Term[Way]("a defender's retreat", Touches.ORDERS)


@frozen
class FallBack(Step):
    """It is asked again after each departure, so that the rest can go elsewhere or stay."""

    sways_odds = False
    rule: str
    verb: str = ""  # left out by the first saves, whose rules had one each

    def _way(self, state: State) -> Way | None:
        ways = (clause.call for clause in state.rules.on(WAY_OUT) if clause.rule == self.rule)
        return next((way for way in ways if self.verb in ("", way.verb)), None)

    def ask(self, state: State) -> Choice | None:
        if not (way := self._way(state)):
            return None
        region, hit = forces.current(state).region, forces.current(state).marked
        units = [
            unit
            for unit in forces.defenders(state, region)
            if unit.id not in hit
            and unit.owner in state.board.powers
            and way.may_leave(Scope(state, unit.owner, region, unit=unit), region, unit)
            and not (has_standing_order(state, unit.owner) or control.is_irregular(state, unit))
        ]
        if not (units and forces.attackers(state, region)):
            return None
        able: dict[str, list[Unit]] = {}
        for group in groups.grouped(units):
            for place in _havens(state, group.units[0], way.table.to):
                able.setdefault(place, []).extend(_admitted(state, group.units, place))
        options = [
            Option(
                way.verb, f"To {place}", place, groups.grouped(going), also=("retreat", "withdraw")
            )
            for place, going in able.items()
        ]
        seat = forces.leader(state, region, units)
        prompt = f"{phrases.force(state.rules, units)} may {english.havens(way.table)}."
        return offer(seat, prompt, Option("stay", "Stay and fight"), *options)

    def answer(self, play: Play, action: Action) -> None:
        state, way = play.state, self._way(play.state)
        assert way is not None
        why = f"Defenders may {english.havens(way.table)}, with no battle to come."
        option = chosen(self.ask(state), action, state.rules.blame(self.rule, why))
        if units := chosen_units(state, option, action):
            haven, going = option.region, _admitted(state, units, option.region)
            if isinstance(action, Choose) and action.picks and len(going) < len(units):
                reason = f"The decks in {haven} have room for only {len(going)} of those."
                raise Refusal(state.rules.blame(self.rule, reason))
            gone = [_withdrawn(state, unit, haven) for unit in going]
            leave(play, gone, forces.current(state).region, haven, "Fallen back")
            if state.board.is_sea(haven):
                carriers.stow(state, haven, [u for u in gone if carriers.fits_deck(state, u)])
            play.next(self)


# Saves have known the two moments by these tags since the first release.
@frozen
class BeforeFiring(FallBack):
    tag = "experimental.fly-off"


@frozen
class AfterRound(FallBack):
    tag = "special.disengage"


def _havens(state: State, unit: Unit, sorts: Sequence[Haven]) -> list[str]:
    region, domain = forces.current(state).region, state.kind(unit).domain
    for sort in sorts:
        places: Iterable[str] = state.board.regions[region].adjacent
        if sort is not Haven.NEXT_DOOR:
            if domain is not Domain.AIR:
                continue
            places = control.in_flying_range(state, evolve(unit, spent=0), region)
        if sort is not Haven.IN_RANGE:
            places = (p for p in places if state.board.is_sea(p) == (domain is Domain.SEA))
        if found := [place for place in places if _is_haven(state, unit, place)]:
            return found
    return []


def _is_haven(state: State, unit: Unit, place: str) -> bool:
    region = forces.current(state).region
    if state.kind(unit).domain is Domain.SEA:
        closed = control.canal_fault(state, unit.owner, region, place)
        welcome = not closed and control.is_safe(state, unit.owner, place)
    elif state.board.is_sea(place):
        seaborne = carriers.fits_deck(state, unit) and bool(state.at(place))
        welcome = seaborne and bool(_admitted(state, [unit], place))
    else:
        welcome = control.is_friendly(state, unit.owner, place)
    return (
        welcome
        and place != region
        and all(battle.region != place or battle.mission for battle in state.battles)
        and not control.entry_fault(state, unit, place)
    )


def _admitted(state: State, units: Sequence[Unit], place: str) -> list[Unit]:
    """Those for whom there is room."""
    left = carriers.stow(state.copy(), place, units) if state.board.is_sea(place) else []
    return [u for u in units if u not in left or state.kind(u).domain is Domain.SEA]


def _withdrawn(state: State, unit: Unit, haven: str) -> Unit:
    """It leaves behind hits that the place let it take."""
    damage = min(unit.damage, forces.lives(state, haven, evolve(unit, damage=0)) - 1)
    return evolve(unit, aboard=None, chosen=None, damage=damage)


def retreat(context: Context, verb: str, table: RetreatTable) -> Clauses:
    check_verb(verb)
    if " " in verb or not table.to:
        raise Refusal("a retreat has a verb of one word, and somewhere to go.")
    with context.at(gives=["battle"]):
        yield WAY_OUT, Way(verb, table, Queries(context).taking_part(table, table.units))
    step = (BeforeFiring if table.before_firing else AfterRound)(context.card.id, verb)
    if table.before_firing:
        yield ORDER, Answer(verb, "before the defenders fire, for some that were not hit")
        yield At.BEFORE_FIRE, lambda state, at: [step] * (not at.attacking)
    else:
        yield ORDER, Answer(verb, "after a round, for defenders that may leave")
        yield At.AFTER_ROUND, lambda state, at: [step]
