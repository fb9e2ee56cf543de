"""`[[interceptions]]`: defending aircraft rising against a mission."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.core.terms import Term, Touches
from axisgame.engine import groups
from axisgame.engine.answers import INTERCEPT
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import aim, forces
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.combat.missions import flying, is_escort
from axisgame.engine.operations import Play, Step, tell, with_status
from axisgame.engine.terms import ORDER, At, Occasion
from axisgame.model import phrases
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import Battle, State
from axisgame.model.units import Stat, Status, Unit
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.expressions import Amount
from axisgame.rules.language.file import InterceptionTable
from axisgame.rules.language.queries import Number, Queries
from axisgame.rules.language.scope import Scope


@frozen
class Intercept(Step):
    """The offer to intercept. Those who rise to it take no part in a battle that turn."""

    region: str
    mission: str

    def able(self, state: State) -> list[Unit]:
        raise NotImplementedError

    def engage(self, play: Play, cover: list[Unit], raiders: list[Unit]) -> None:
        raise NotImplementedError

    def ask(self, state: State) -> Choice | None:
        if not (units := self.able(state)):
            return None
        seat, due = forces.leader(state, self.region, units), self._battle_due(state)
        prompt = (
            f"{phrases.force(state.rules, units)} may rise against the bombers over {self.region}."
        )
        prompt += " Those that do will not defend in the battle there." * due
        if has_standing_order(state, seat):
            return offer(seat, prompt, Option("hold" if due else INTERCEPT.verb, "As ordered"))
        rise = Option(INTERCEPT.verb, "Intercept", groups=groups.grouped(units))
        return offer(seat, prompt, rise, Option("hold", "Stay on the ground"), at=self.region)

    def _battle_due(self, state: State) -> bool:
        return Battle(self.region) in state.battles or bool(forces.attackers(state, self.region))

    def answer(self, play: Play, action: Action) -> None:
        state, region = play.state, self.region
        if (option := chosen(self.ask(state), action, "")).verb != INTERCEPT.verb:
            return
        cover = chosen_units(state, option, action) or self.able(state)
        state.put(region, [with_status(unit, Status.STOOD_DOWN) for unit in cover])
        text = f"Intercepting over {region}: {phrases.force(state.rules, cover)}."
        tell(play, EventKind.NOTE, text, cover[0].owner, region)
        self.engage(play, cover, flying(state, region, self.mission))


@frozen
class Cover:
    """One table, compiled."""

    may_rise: Callable[[Scope, str, Unit], bool]
    needs: dict[str, Number]  # by kind
    raiders_need: dict[str, Number]
    raiders_first: bool


COVER = Term[Cover]("an interception", Touches.ORDERS)


@frozen
class Dogfight(Intercept):
    """One exchange of fire."""

    tag = "dogfight"
    rule: str

    def _scope(self, state: State, unit: Unit) -> Scope:
        return Scope(state, unit.owner, self.region, mission=self.mission, unit=unit)

    def _covers(self, state: State, units: list[Unit]) -> Iterator[tuple[Cover, list[Unit]]]:
        for cover in (each.call for each in state.rules.on(COVER) if each.rule == self.rule):
            if able := [u for u in units if cover.may_rise(self._scope(state, u), self.region, u)]:
                yield cover, able

    def able(self, state: State) -> list[Unit]:
        found = self._covers(state, forces.defenders(state, self.region))
        return next((able for _, able in found), [])

    def _shots(
        self, state: State, units: list[Unit], needs: dict[str, Number], attacking: bool
    ) -> Iterator[Shot]:
        for unit in units:
            if need := needs.get(unit.kind):
                yield Shot(unit, max(0, min(need(self._scope(state, unit)), Stat.ATTACK.most)))
            elif not attacking or is_escort(state, unit, self.mission):
                yield from aim.plain_shots(state, [unit], attacking)

    def fire_back(self, state: State, cover: list[Unit]) -> Iterator[Step]:
        raiders = flying(state, self.region, self.mission)
        for table, _ in islice(self._covers(state, cover), 1):
            shots = self._shots(state, cover, table.needs, False)
            yield from free_fire(state, self.region, shots, raiders)

    def engage(self, play: Play, cover: list[Unit], raiders: list[Unit]) -> None:
        state = play.state
        for table, _ in islice(self._covers(state, cover), 1):
            shots = self._shots(state, raiders, table.raiders_need, True)
            later = FireBack(self.region, self.mission, self.rule, tuple(u.id for u in cover))
            reply = [later] if table.raiders_first else self.fire_back(state, cover)
            play.next(*free_fire(state, self.region, shots, cover), *reply)


@frozen
class FireBack(Step):
    """The interceptors that have survived the raiders' fire."""

    tag = "fire-back"
    region: str
    mission: str
    rule: str
    cover: tuple[int, ...]

    def run(self, play: Play) -> None:
        left = [unit for unit in play.state.at(self.region) if unit.id in self.cover]
        play.next(*Dogfight(self.region, self.mission, self.rule).fire_back(play.state, left))


@frozen
class DismissEscorts(Step):
    """They have done their work, and stay clear of the guns."""

    tag = "dismiss-escorts"
    region: str
    mission: str

    def run(self, play: Play) -> None:
        state = play.state
        flight = flying(state, self.region, self.mission)
        escorts = (unit for unit in flight if is_escort(state, unit, self.mission))
        state.put(self.region, [with_status(unit, Status.STOOD_DOWN) for unit in escorts])


def _needs(context: Context, key: str, listed: dict[str, Amount]) -> dict[str, Number]:
    found: dict[str, Number] = {}
    for name, table in listed.items():
        with context.at(f"{key}.{name}", gives=["here", "unit"]):
            found = (
                dict.fromkeys(context.kinds((name,)), Queries(context).amount("", table)) | found
            )
    return found


def interceptions(context: Context, tables: Sequence[InterceptionTable]) -> Clauses:
    early = tables[0].before_flak

    def scramble(state: State, at: Occasion) -> list[Step]:
        fight = Dogfight(at.region, at.mission, context.card.id)
        steps: list[Step] = [fight] * bool(at.mission and fight.able(state))
        return steps + [DismissEscorts(at.region, at.mission)] * bool(early and at.mission)

    if any(table.before_flak != early for table in tables):
        with context.at("interceptions"):
            raise Refusal("either every interception is before_flak, or none is.")
    for key, table in context.tables("interceptions", tables):
        with context.at(key):
            ours, theirs = (
                _needs(context, k, getattr(table, k)) for k in ("hits_on", "raiders_hit_on")
            )
            yield (
                COVER,
                Cover(
                    Queries(context).taking_part(table, table.units),
                    ours,
                    theirs,
                    table.raiders_first,
                ),
            )
    yield from ((ORDER, INTERCEPT), (At.BEFORE_FLAK if early else At.INTERCEPTION, scramble))
