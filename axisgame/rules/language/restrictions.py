"""`[[forbid]]`, `[[permit]]` and `[[limits]]`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.engine import control, production, purchase
from axisgame.engine.placement import DELIVERY, Delivery
from axisgame.engine.terms import PURCHASE_NOTES, Attempt, Forbid, Viewer, new_units
from axisgame.engine.victory import BY_INCOME, powers_of
from axisgame.model import names, phrases
from axisgame.model.actions import Pick
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Unit
from axisgame.rules.language import english
from axisgame.rules.language.actions import FORBIDDEN, PERMITTED, Action
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.expressions import Regions, Units, given
from axisgame.rules.language.file import ForbidTable, Limited, LimitTable, PermitTable
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope

Match = Callable[[State, Attempt], Scope | None]


def _attacked(state: State, attempt: Attempt) -> Sequence[str]:
    """Troops attack all that they enter, and others only where they end."""
    power, marches = attempt.who, state.kind(attempt.unit).domain is Domain.LAND
    return [
        region
        for region in (attempt.route[1:] if marches else attempt.route[-1:])
        if state.phase == COMBAT_MOVE
        and (
            (
                control.is_hostile(state, power, region)
                and not (marches and state.board.is_sea(region))
            )
            or not (state.board.is_sea(region) or control.friendly_all_turn(state, power, region))
        )
    ]


# The regions of an attempt that can be `here`, for the actions that are only some of a term's.
_REGIONS: dict[str, Callable[[State, Attempt], Sequence[str]]] = {
    "attack": lambda state, attempt: _attacked(state, attempt) if attempt.units else attempt.route,
    "attack again": lambda state, attempt: attempt.route[-1:] * bool(attempt.units),
    "raid": lambda state, attempt: attempt.route[-1:] * bool(attempt.mission),
    "retreat": lambda state, attempt: [state.battle.region] if state.battle else [],
    "win by capitals": lambda state, attempt: [""] * (attempt.mission != BY_INCOME),
    "win by income": lambda state, attempt: [""] * (attempt.mission == BY_INCOME),
}


def _matcher(context: Context, table: PermitTable, name: str, action: Action) -> Match:
    """It finds the first unit and region of an attempt that the table is about."""
    queries = Queries(context)
    with context.at(gives=action.gives):
        for key, meaning in {"units": "unit", "from_": "route", "between": "route"}.items():
            if getattr(table, key, None):
                with context.at(key):
                    context.need(meaning, key.removesuffix("_"))
        units = table.units and queries.units("units", table.units)
        start = table.from_ and queries.within("from", table.from_)
        sides: list[tuple[str, Regions]] = [
            *context.tables("between", getattr(table, "between", ()))
        ]
        ends = [queries.within(*side) for side in sides]
        if len(ends) not in (0, 2):
            raise Refusal("between lists the two sides of a crossing.")
        if (one_way := getattr(table, "one_way", False)) and not ends:
            raise Refusal("one_way goes with between.")
        applies = queries.applies(table)
    kinds, regions_of = units.kinds if units else None, _REGIONS.get(name)

    def crosses(scope: Scope) -> bool:
        steps = [*pairwise(scope.route), *pairwise(() if one_way else scope.route[::-1])]
        return any(ends[0](scope, one) and ends[1](scope, other) for one, other in steps)

    # Every step of every route is asked about, so what can be known beforehand is tried first.
    powers, ending = context.only_powers(table.powers), None if regions_of else table.where
    phases = queries.phases(table.if_.phase if table.if_ else ())
    rounds = table.if_ and table.if_.round
    last = rounds and (bound := rounds.exactly or rounds.at_most) and queries.constant(bound)
    regions = queries.only_regions(ending)
    holders = context.only_powers(ending.held_by if ending else ())
    passed = queries.only_regions(sides[1][1] if ends else None)
    moving = "route" in action.gives

    def match(state: State, attempt: Attempt) -> Scope | None:
        who, listed, route, mission = attempt
        if (
            (powers and who not in powers and who in state.board.owners)
            or (phases and state.phase not in phases)
            or (last and state.round > last)
            or (route and regions is not None and route[-1] not in regions)
            or (route and holders and state.owners.get(route[-1], "") not in holders)
            or (passed is not None and passed.isdisjoint(route))
        ):
            return None
        other, ships = "", listed[1:] if "these" in action.gives else ()
        if ships:
            listed, other = listed[:1], ships[0].owner
        if kinds is not None and not (listed := [u for u in listed if u.kind in kinds]):
            return None
        for power in [who] if who in state.board.owners else powers_of(state, who):
            for region in regions_of(state, attempt) if regions_of else route[-1:] or [""]:
                for unit in list[Unit | None](listed) or [None]:
                    scope = Scope(state, power, region, other, route, ships, 0, "", mission, unit)
                    if (
                        (
                            not (units and unit)
                            or units.has(scope, route[0] if moving else region, unit)
                        )
                        and (not start or start(scope, route[0]))
                        and (not ends or crosses(scope))
                        and applies(scope)
                    ):
                        return scope
        return None

    return match


def _actions(context: Context, table: PermitTable, known: dict[str, Action]) -> list[str]:
    with context.at("action"):
        if not table.action:
            raise Refusal(f"name one of {phrases.listed(known, 'or')}.")
        return [names.one_of(name, known, "action") for name in table.action]


def forbid(context: Context, table: ForbidTable) -> Clauses:
    for name in _actions(context, table, FORBIDDEN):
        action = FORBIDDEN[name]
        refuse = _refusing(_matcher(context, table, name, action), table, action)
        yield action.term, refuse
        if name == "attack" and not (table.units or table.from_ or table.between):
            yield Forbid.ATTACK, refuse


def _refusing(
    match: Match, table: ForbidTable, action: Action
) -> Callable[[State, Attempt], str | None]:
    terms, way = english.terms(table), english.way(table)

    def refuse(state: State, attempt: Attempt) -> str | None:
        if not (scope := match(state, attempt)):
            return None
        if table.reason:
            unit = scope.unit.kind if scope.unit else "unit"
            return english.filled(table.reason, power=attempt.who, unit=unit, region=scope.region)
        named = scope.unit and (table.units or "{units}" in action.phrase)
        units = phrases.plural(state.rules, scope.unit.kind) if scope.unit and named else "units"
        who = attempt.who if attempt.who in state.board.owners else f"The {attempt.who}"
        who += f" {units}" * bool(scope.unit and "{units}" not in action.phrase)
        deed = action.phrase.format(units=units, where=scope.region)
        return f"{who} may not {deed}{way}{terms}."

    return refuse


def permit(context: Context, table: PermitTable) -> Clauses:
    for name in _actions(context, table, PERMITTED):
        action = PERMITTED[name]
        match = _matcher(context, table, name, action)
        if action.term is DELIVERY:
            says_whose = bool(table.where and table.where.held_by)
            yield DELIVERY, _with_no_complex(match, says_whose, context.only_powers(table.powers))
        elif given(table) == ["action"]:
            yield action.term, lambda state, attempt: True
        else:
            yield action.term, lambda state, attempt, match=match: bool(match(state, attempt))


def _with_no_complex(
    match: Match, says_whose: bool, powers: frozenset[str] | None
) -> Callable[[State, str, str], Iterable[Delivery]]:
    def ways(state: State, kind: str, region: str) -> list[Delivery]:
        power = state.power
        if powers and power not in powers:  # every region is asked about, for every kind
            return []
        held = control.is_safe if says_whose else control.owned_all_turn
        found = held(state, power, region) and match(
            state, Attempt(power, [Unit(0, kind, power)], (region,))
        )
        return [Delivery()] if found and region not in production.limits(state) else []

    return ways


def limits(context: Context, tables: Sequence[LimitTable]) -> Clauses:
    lines = []
    for key, table in context.tables("limits", tables):
        with context.at(
            key, gives=["here"] * (table.action in (Limited.PLACE, Limited.PRODUCE, Limited.STACK))
        ):
            limit = _Limit(context, table)
            if table.action is Limited.PRODUCE:
                lines.append(limit)
            elif table.most is None:
                raise Refusal("say what the limit is, with most.")
            elif table.action is Limited.STACK:
                yield from ((Forbid.STACK, limit.fault), (Forbid.PLACE, limit.fault))
            elif table.action is Limited.PLACE:
                yield Forbid.PLACE, limit.fault
            else:
                yield from ((Forbid.BUY, limit.fault), (PURCHASE_NOTES, limit.so_far))
    if len({line.table.by_cost for line in lines}) > 1:
        with context.at("limits"):
            raise Refusal("either every limit on produce is by_cost, or none is.")
    if lines:
        yield (
            production.LINES,
            lambda state, region: _lines(lines, Scope(state, state.power, region)),
        )


def _lines(tables: Sequence["_Limit"], scope: Scope) -> dict[str, int]:
    """For each kind, the first table that applies."""
    found: dict[str, int] = {}
    for limit in tables:
        if not found.keys() >= limit.lines.keys() and limit.applies(scope):
            found |= dict.fromkeys(limit.lines, limit.most(scope)) | found
    if found.keys().isdisjoint(("", production.BY_COST)):
        found |= production.classic_limit(scope.state, scope.region)
    return found


class _Limit:
    def __init__(self, context: Context, table: LimitTable) -> None:
        queries, self.table = Queries(context), table
        if table.units and set(given(table.units)) - {"units", "except_", "trait"}:
            raise Refusal("a limit picks units by their kind alone.")
        if table.units and table.by_cost and table.action is Limited.PRODUCE:
            raise Refusal(
                "a limit on produce that is by_cost counts all units, so leave out units."
            )
        if table.weights and (table.by_cost or table.action is Limited.PRODUCE):
            raise Refusal("weights goes with neither by_cost nor produce.")
        self.kinds = queries.units("units", table.units or Units()).kinds
        with context.at("weights"):
            self._weights = {
                kind: context.number(name, weight)
                for name, weight in table.weights.items()
                for kind in context.kinds((name,))
            }
        rest = production.BY_COST if table.by_cost else ""
        self.lines = dict.fromkeys(sorted(self.kinds) if table.units else [rest])
        self.applies = queries.applies(table)
        most = table.most and queries.amount("most", table.most)
        self.most: Callable[[Scope], int] = lambda s: (
            max(0, most(s)) if most else production.NO_LIMIT
        )
        self._why = english.derivation(table.most)
        self._what = english.units(table.units or Units())

    def _used(self, scope: Scope, more: Sequence[Unit]) -> int:
        state, action = scope.state, self.table.action
        if action is Limited.PLACE:
            kinds = [p.kind for p in state.purchases if p.region == scope.region]
        elif action is Limited.STACK:
            # Units that have moved are there already.
            there = (u for u in state.at(scope.region) if state.allied(scope.power, u.owner))
            kinds, more = [unit.kind for unit in there], [unit for unit in more if not unit.id]
        elif action is Limited.BUY:
            kinds = [p.kind for p in state.purchases if not p.free]
        else:
            kinds = [p.kind for p in state.purchases if not p.region]
            kinds += [u.kind for us in state.units.values() for u in us if u.owner == state.power]
        kinds = [kind for kind in (*kinds, *(unit.kind for unit in more)) if kind in self.kinds]
        if not self.table.by_cost:
            return sum(self._weights.get(kind, 1) for kind in kinds)
        if action is not Limited.BUY:
            return sum(state.rules.kinds[kind].cost for kind in kinds)
        each = purchase.prices(
            evolve(state, purchases=()), [Pick(len([*run]), kind) for kind, run in groupby(kinds)]
        )
        return sum(price for _, price, _ in each)

    def _spelled(self, count: int) -> str:
        return phrases.ipcs(count) if self.table.by_cost else str(count)

    def fault(self, state: State, attempt: Attempt) -> str | None:
        if not (such := [unit for unit in attempt.units if unit.kind in self.kinds]):
            return None
        if not self.applies(scope := Scope(state, attempt.who, "".join(attempt.route[-1:]))):
            return None
        if (used := self._used(scope, attempt.units)) <= (most := self.most(scope)):
            return None
        if self.table.reason:
            words = {"power": scope.power, "unit": such[0].kind, "region": scope.region}
            return english.filled(self.table.reason, **words, limit=self._spelled(most), total=used)
        how = {
            Limited.BUY: "bought in a turn",
            Limited.OWN: "at a time",
            Limited.STACK: f"in {scope.region}",
        }.get(self.table.action, f"placed in {scope.region} in a turn")
        return (
            f"The limit on {self._what} {how} is {self._spelled(most)}{self._why}, "
            f"and that would make {used}."
        )

    def so_far(self, state: State, viewer: Viewer) -> Iterator[str]:
        scope = Scope(state, state.power)
        for_sale = (k for k in self.kinds if not purchase.sale_fault(state, state.power, k))
        if self.applies(scope) and any(for_sale):
            used = self._used(scope, new_units(state.power, viewer.basket))
            what = phrases.sentence(self._what) + " owned" * (self.table.action is Limited.OWN)
            yield f"{what}: {used} of at most {self._spelled(self.most(scope))}."
