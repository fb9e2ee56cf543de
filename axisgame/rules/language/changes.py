"""`[[changes]]`: to a unit's numbers, to its shots in a battle, and to the game's other numbers."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from attrs import Factory, define, evolve, frozen

from axisgame.core.dice import Targets
from axisgame.core.refusal import Refusal
from axisgame.engine import stats
from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import AIM, Shot, Watch
from axisgame.engine.placement import FEE, Fee, waiting
from axisgame.engine.production import NO_LIMIT
from axisgame.engine.stats import is_due
from axisgame.engine.terms import PURCHASE_NOTES, Adjust, Amount, Attempt, Forbid, Viewer
from axisgame.model import names
from axisgame.model.board import NEUTRAL
from axisgame.model.ruleset import Change
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Unit
from axisgame.rules.language import english, expressions
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.expressions import Regions, Units, given
from axisgame.rules.language.file import ChangeTable, in_play
from axisgame.rules.language.queries import Number, Queries, Test, all_of
from axisgame.rules.language.scope import Scope, Trace

HOWS: dict[str, Callable[[int, int], int]] = {
    "set": lambda old, new: new,
    "add": operator.add,
    "least": max,
    "most": min,
}
_AIMING = ("hits_only", "never_hits", "aircraft_first", "strikes_first", "victims_fire_back")
_STATS = frozenset(Stat)
_OF_A_SHOT = ("attack", "defence", "attack_dice", "defence_dice")
_ONLY_IN_BATTLE = {"here", "unit", "battle", "board", "number"}


class Figure(NamedTuple):
    """A number of the game that is no unit's own."""

    term: Adjust
    most: int
    gives: tuple[str, ...] = ()


FIGURES = {
    "value": Figure(Adjust.WORTH, 999, ("here",)),
    "yield": Figure(Adjust.YIELD, 999, ("here",)),
    "income": Figure(Adjust.INCOME, 9999),
    "output": Figure(Adjust.OUTPUT, 9999, ("here",)),
    "plunder": Figure(Adjust.PLUNDER, 9999, ("here",)),
    "raid": Figure(Adjust.RAID, 999, ("here",)),
    "raid_each": Figure(Adjust.BOMBS, 999, ("here",)),
    "repair_cost": Figure(Adjust.REPAIR, 9999, ("here",)),
    "flak_dice": Figure(Adjust.FLAK_DICE, 200, ("here", "unit")),
    "bombarding_ships": Figure(Adjust.BOMBARDING, 9999, ("here",)),
    "free_dice": Figure(Adjust.FREE_DICE, 20),
    "research_success": Figure(Adjust.SUCCESS, 6),
    "research_cost": Figure(Adjust.DIE_COST, 999),
}
NUMBERS = dict.fromkeys((*map(str, Stat), *_OF_A_SHOT, *FIGURES, "fee"), ()) | {
    "cost": ("price",),
    "defence": ("defense",),
}


def number_named(text: str) -> str:
    """A short form that meant a unit's number before there were others still does."""
    own = {name: aliases for name, aliases in NUMBERS.items() if name in _STATS}
    found = [text] if text in NUMBERS else names.matches(text, own)
    return found[0] if len(found) == 1 else names.find(text, NUMBERS, "number")


@frozen
class Aim:
    """One change to a side's shots."""

    rank: int  # sets come before adds, and adds before limits, across all rules
    attacking: bool | None  # the side whose number it is
    kinds: frozenset[str]
    due: Change  # says to which powers it applies, and when
    applies: Test
    how_many: Number | None
    alter: Callable[[Scope, Shot], Shot]

    def __call__(self, state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
        kinds, due = self.kinds, self.due
        owners = {shot.unit.owner for shot in shots if shot.unit.kind in kinds}
        if not (owners := {power for power in owners if is_due(state, power, due)}):
            return shots
        side, trace = [shot.unit for shot in shots], Trace()
        region, found, left = forces.current(state).region, [*shots], None
        known: dict[object, Scope | None] = {}
        for place, shot in enumerate(shots):
            if (unit := shot.unit).kind not in kinds or unit.owner not in owners:
                continue
            like = unit.owner, unit.kind, unit.status, unit.damage, unit.route, shot.need
            if like not in known:
                asked = Scope(
                    state, unit.owner, region, unit=unit, need=shot.need, side=side, trace=trace
                )
                known[like] = asked if self.applies(asked) else None
            if (scope := known[like]) and left is None:
                left = self.how_many(scope) if self.how_many else len(shots)
            if scope and left and left > 0:
                found[place], left = self.alter(scope, shot), left - 1
            if left is not None and left < 1:
                break
        if self.how_many and left is not None and (found != shots or trace.watches):
            trace.watches |= {Watch(kinds, enemy=False, counted=True)}  # the next takes its place
        # The odds ask these of the side as a whole.
        if trace.varies > (head := found[0]).varies or not trace.watches <= head.watches:
            varies = max(trace.varies, head.varies)
            found[0] = evolve(head, varies=varies, watches=head.watches | trace.watches)
        return shots if all(map(operator.is_, found, shots)) else found


@frozen
class Aims:
    """A rule's changes of one rank. Most shots concern none, so they are sifted together."""

    rank: int
    each: tuple[Aim, ...]

    def __call__(self, state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
        kinds = None
        for aim in self.each:
            if aim.attacking is not (not attacking):
                kinds = kinds or {shot.unit.kind for shot in shots}
                if not kinds.isdisjoint(aim.kinds):
                    shots = aim(state, attacking, shots)
        return shots


def gathered(clauses: Clauses) -> Clauses:
    """The same clauses, with one for all the changes to shots of each rank."""
    ranks: dict[int, list[Aim]] = {}
    for term, call in clauses:
        if term is AIM:
            ranks.setdefault(call.rank, []).append(call)
        else:
            yield term, call
    yield from ((AIM, Aims(rank, tuple(each))) for rank, each in ranks.items())


@define
class Changes:
    """The tables of one rule. What needs no battle to be judged is a `Change`, as all can see."""

    context: Context
    made: list[Change] = Factory(list)

    def clauses(self, table: ChangeTable, cause: str, effect: str = "") -> Clauses:
        context = self.context
        with context.at("advance"):
            advance = table.advance and names.advance(context.rules, table.advance)
        with context.at("powers"):
            powers = context.named_powers(table.powers, optional=True)
        template = Change(
            Stat.COST,
            cause or context.rules.advances[advance].title,
            powers=powers,
            advance=advance,
            first_rounds=context.number("first_rounds", table.first_rounds or 0),
            first_bought=context.number("first_bought", table.first_bought or 0),
            phase=Queries(context).phases((table.phase,))[0] if table.phase else "",
            effect=effect,
            rule=context.card.id,
        )
        self._kinds(table)
        if not given(table, *HOWS, *_AIMING):
            raise Refusal("it changes nothing. Add a line such as: set = { cost = 4 }")
        if table.units and table.units.bombarding is not None:
            raise Refusal(
                'bombardment is changed by its number, bombard, or by a trigger on "bombardment".'
            )
        if given(table, *_AIMING):
            yield AIM, self._aim(table, template, None, -1, self._targeting(table))
        for how in HOWS:
            for written in getattr(table, how):
                with context.at(f"{how}.{written}"):
                    name = number_named(written)
                    if table.first_bought and name != Stat.COST:
                        raise Refusal("first_bought goes only with a change of cost.")
                    for key in given(table, "how_many", "versus") if name not in _OF_A_SHOT else ():
                        raise Refusal(f"{key} goes only with a change of attack or defence.")
                    if table.along and name != Stat.MOVE:
                        raise Refusal("along goes only with a change of move.")
                    if table.reason and not table.along:
                        raise Refusal("reason goes only with along.")
                    passing = effect or given(table, "first_rounds", "phase", "if_", "unless")
                    if name == Stat.DECK and (passing or table.where):
                        raise Refusal("a deck cannot change for some rounds only.")
                yield from self._one(table, template, how, written, name)

    def _one(self, table: ChangeTable, base: Change, how: str, key: str, name: str) -> Clauses:
        context, value, key = self.context, getattr(table, how)[key], f"{how}.{key}"
        printed = name in ("value", "yield", "income") or name not in (*FIGURES, *_OF_A_SHOT)
        queries, rank = Queries(context, printed), list(HOWS).index(how)
        gives = {"cost": (), "fee": ("here", "unit"), "hits": ("here", "unit")}.get(
            name, FIGURES[name].gives if name in FIGURES else ("here", "unit")
        )
        if name in _OF_A_SHOT:
            gives += ("battle",)
        if name not in _STATS or name in (*_OF_A_SHOT, Stat.HITS):
            gives += ("number",)
        with context.at(gives=gives), context.reading() as reads:
            applies, amount = self._test(queries, table), queries.amount(key, value)

        def changed(scope: Scope, old: int) -> int:
            return HOWS[how](
                old, amount(scope._replace(number=old) if "number" in reads else scope)
            )

        in_battle = reads & _ONLY_IN_BATTLE or given(table, "how_many", "versus")
        if name in _OF_A_SHOT and (in_battle or name not in _STATS):
            alter = self._altering(table, name, changed)
            yield AIM, self._aim(table, base, name.startswith("attack"), rank, alter)
        elif name not in _STATS or (name == Stat.HITS and in_battle):
            if table.units and "unit" not in gives:
                raise Refusal(f"{name} is no number of a unit, so leave out units.")
            yield from self._figure(table, base, name, value, applies, changed)
        elif kinds := self._kinds(table, name):
            whole = not (table.domain or (table.units and given(table.units)))
            change = evolve(base, stat=Stat(name), kinds=() if whole else kinds)
            with context.at(key):
                fixed = queries.constant(value)
            if fixed is not None:
                change = _by(change, how, fixed)
            if fixed is None or reads or given(table, "if_", "unless"):
                queries = Queries(context, printed=True)
                with context.at(gives=gives):
                    test, amount = self._test(queries, table), queries.amount(key, value)
                change = evolve(change, judged=_judge(change, how, test, amount, reads))
            if table.along:
                change = evolve(change, along=self._along(table.along))
                yield Forbid.MOVE, _keep_along(change, table)
            self.made.append(change)

    def _kinds(self, table: ChangeTable, name: str = "") -> tuple[str, ...]:
        """Only a change that names a building sets it in motion."""
        context, units = self.context, table.units or Units()
        with context.at("units"):
            kinds = Queries(context).kinds(units)
        named = in_play(units.units, context.rules.kinds)
        still = {n for n, kind in context.rules.kinds.items() if not kind.move}
        if table.domain:
            kinds &= context.rules.in_domain[table.domain] - still
        elif name == Stat.MOVE:
            kinds -= still - {k[0] for n in named if len(k := context.kinds((n,))) == 1}
        return tuple(kind for kind in context.rules.kinds if kind in kinds)

    def _test(self, queries: Queries, table: ChangeTable) -> Test:
        place = queries.concerns((), table.where)
        holds = queries.conditions(table)
        if not (table.units and set(given(table.units)) - {"units", "except_", "trait"}):
            return all_of([place, holds])
        with self.context.at("units"):
            self.context.need("unit", "units")
        has = queries.units("units", table.units).has
        return all_of([place, lambda s: bool(s.unit and has(s, s.region, s.unit)), holds])

    def _aim(
        self,
        table: ChangeTable,
        base: Change,
        attacking: bool | None,
        rank: int,
        alter: Callable[[Scope, Shot], Shot],
    ) -> Aim:
        queries = Queries(self.context)
        with self.context.at(gives=["here", "unit", "battle"]):
            test = self._test(queries, table)
            how_many = queries.amount("how_many", table.how_many) if table.how_many else None

        return Aim(rank, attacking, frozenset(self._kinds(table)), base, test, how_many, alter)

    def _target(self, key: str, name: str) -> str:
        with self.context.at(key):
            domains = {"ships": "sea", "aircraft": "air", "troops": "land"}
            name = domains.get(name, name)
            return name if name in set(Domain) else names.kind(self.context.rules, name)

    def _targeting(self, table: ChangeTable) -> Callable[[Scope, Shot], Shot]:
        only = (self._target("hits_only", table.hits_only),) if table.hits_only else ()
        barred = in_play(table.never_hits, self.context.rules.kinds)
        never = tuple(self._target("never_hits", name) for name in barred)

        def alter(scope: Scope, shot: Shot) -> Shot:
            was = shot.only
            targets = Targets(
                tuple(dict.fromkeys(was.only + only)),
                tuple(dict.fromkeys(was.never + never)),
                was.air_first or table.aircraft_first,
            )
            first = shot.first if table.strikes_first is None else table.strikes_first
            answered = shot.answered or table.victims_fire_back
            return evolve(shot, only=targets, first=first, answered=answered)

        return alter

    def _altering(
        self, table: ChangeTable, name: str, changed: Callable[[Scope, int], int]
    ) -> Callable[[Scope, Shot], Shot]:
        def bounded(scope: Scope, old: int) -> int:
            return max(0, min(changed(scope, old), Stat.ATTACK.most))

        def with_dice(scope: Scope, shot: Shot) -> Shot:
            dice = bounded(scope, shot.dice)
            return shot if dice == shot.dice else evolve(shot, dice=dice)

        def with_need(scope: Scope, shot: Shot) -> Shot:
            need = bounded(scope, shot.need)
            return shot if need == shot.need else evolve(shot, need=need)

        if name.endswith("dice"):
            return with_dice
        if not table.versus:
            return with_need
        prey = Targets((self._target("versus", table.versus),))
        return lambda scope, shot: evolve(shot, wide=bounded(scope, shot.need), wide_only=prey)

    def _figure(
        self,
        table: ChangeTable,
        base: Change,
        name: str,
        value: expressions.Amount,
        test: Test,
        changed: Callable[[Scope, int], int],
    ) -> Clauses:
        figure = FIGURES.get(name) or Figure(Adjust.HITS, 9999 if name == "fee" else Stat.HITS.most)
        kinds, chart = frozenset(self._kinds(table)), self.context.rules.first_chart

        regions = Queries(self.context).only_regions(table.where)

        def gain(state: State, asked: Amount) -> int:
            if regions is not None and asked.region not in regions:
                return 0
            old, unit = asked.so_far, asked.unit
            power = asked.power or state.owners.get(asked.region, NEUTRAL.name)
            if (unit and unit.kind not in kinds) or (name == "free_dice" and asked.name != chart):
                return 0
            if not is_due(state, power, base):
                return 0
            if not test(scope := Scope(state, power, asked.region, unit=unit)):
                return 0
            new = changed(scope, old)
            # A complex with no limit is given one only by a figure that does not add to it.
            return 0 if old == NO_LIMIT and new > figure.most else min(new, figure.most) - old

        def fee(state: State, attempt: Attempt) -> Fee | None:
            site = attempt.destination
            units = [unit for unit in attempt.units if unit.kind in kinds]
            due = sum([max(0, gain(state, Amount(0, attempt.who, site, unit))) for unit in units])
            return Fee(due, f"{base.cause} in {site}") if due else None

        def keep_cash(state: State, viewer: Viewer) -> Iterator[str]:
            bought = {*waiting(state), *(pick.kind for pick in viewer.basket)}
            if not kinds.isdisjoint(bought) and is_due(state, state.power, base):
                yield f"{base.cause}: keep cash for the fee to place, {english.amount(value)}."

        if name == "fee":
            yield from ((FEE, fee), (PURCHASE_NOTES, keep_cash))
        else:
            yield figure.term, gain

    def _along(self, table: Regions) -> Callable[[State, Unit, str], bool]:
        with self.context.at(gives=["unit"]):
            has = Queries(self.context).within("along", table)
        return lambda state, unit, region: has(Scope(state, unit.owner, unit=unit), region)


def _keep_along(change: Change, table: ChangeTable) -> Callable[[State, Attempt], str | None]:
    assert table.along
    words = english.regions(table.along)
    reason = table.reason or f"The {{unit}} goes so far only within {words}, unlike {{region}}."

    def keep_along(state: State, attempt: Attempt) -> str | None:
        unit, route = attempt.unit, attempt.route
        if change.phase not in ("", state.phase) or not is_due(state, unit.owner, change):
            return None
        kind, way = state.kind(unit), (*unit.route, *route)
        if kind.domain is Domain.LAND and any(map(state.board.is_sea, route)):
            return None
        # Each change to its movement, with the first region in which that does not hold.
        strays = [
            (each, next((r for r in way if each.along and not each.along(state, unit, r)), ""))
            for each in stats.changes(state, unit.owner, unit.kind, Stat.MOVE, unit=unit)
        ]
        usable = [each for each, stray in strays if not stray]
        if unit.spent + len(route) - 1 > stats.changed(kind.move, Stat.MOVE, usable):
            for region in (stray for each, stray in strays if stray and each.along is change.along):
                return english.filled(reason, power=unit.owner, unit=unit.kind, region=region)
        return None

    return keep_along


def _by(change: Change, how: str, amount: Any) -> Change:
    return evolve(change, **{how: amount})


def _judge(
    change: Change, how: str, test: Test, amount: Number, reads: set[str]
) -> Callable[[State, str, Unit | None], Change | None]:
    """A unit's place is where it began the turn, if the number is its movement."""

    def judged(state: State, power: str, unit: Unit | None) -> Change | None:
        region = ""
        if unit and "here" in reads:
            ends = unit.route[:1] if change.stat is Stat.MOVE else unit.route[-1:]
            stands = (r for r, stack in state.units.items() if any(u.id == unit.id for u in stack))
            region = ends[0] if ends else next(stands, "")
        if ("here" in reads and not region) or ("unit" in reads and not unit):
            return None
        scope = Scope(state, power, region, unit=unit)
        return _by(change, how, amount(scope)) if test(scope) else None

    return judged
