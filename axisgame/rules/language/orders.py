"""`[orders.VERB]`: an order of a phase, or a question that is asked at a moment."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import ClassVar

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.terms import Term, Touches
from axisgame.engine import control, groups
from axisgame.engine.combat import forces
from axisgame.engine.combat.aftermath import Aftermath
from axisgame.engine.combat.battles import DropLapsed, attack_fault
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.operations import Play, Step, pay, tell, with_status
from axisgame.engine.rule_orders import RuleOrder, power_names
from axisgame.engine.terms import ORDER
from axisgame.model import phrases
from axisgame.model.actions import Choose, RuleAction
from axisgame.model.decisions import Group, Offer, Offering
from axisgame.model.state import Battle, State
from axisgame.model.units import Status, Unit
from axisgame.rules.language import english
from axisgame.rules.language.context import Clauses
from axisgame.rules.language.counters import Allowance
from axisgame.rules.language.effects import Effects
from axisgame.rules.language.expressions import given
from axisgame.rules.language.file import WORD, NamesTable, OrderTable, Times
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope, Subject
from axisgame.rules.language.steps import SPENT_FAULT, Run, is_spent
from axisgame.rules.language.triggers import at_moments, moments_of, shared_words

MOST_NUMBER = 999  # that an order takes
# The game's own orders and answers, which a rule's order would hide.
RESERVED = """research buy rebuy move ferry raid rocket fight lose place advance end rule rules
undo redo dice roll hits losses edit seat press retreat withdraw stay bombard hold land done
disagree agree refuse submerge captor add""".split()  # noqa: SIM905


def check_verb(verb: str) -> None:
    if not re.fullmatch(rf"{WORD}( {WORD}){{0,2}}", verb) or len(verb) > 30:
        raise Refusal("a verb is one to three short words, in small letters.")
    if verb.split()[0] in RESERVED:
        raise Refusal(f"{verb.split()[0]} is one of the game's own orders. Choose another verb.")


def _target(about: Subject) -> str:
    return about.route[-1] if about.route else about.region


def _attack_fault(state: State, region: str) -> str | None:
    if not (control.is_hostile(state, state.power, region) and forces.defenders(state, region)):
        return f"There are no enemy forces in {region}."
    if Battle(region) in state.battles:
        return f"A battle is to be fought in {region}."
    return attack_fault(state, region)


class Order:
    def __init__(self, effects: Effects, verb: str, table: OrderTable) -> None:
        context, queries = effects.context, Queries(effects.context)
        self.rule, self.verb, self.table = context.card.id, verb, table
        self.title = phrases.flowed(table.title)[:40] or phrases.sentence(verb.replace("-", " "))
        self.note = phrases.flowed(table.text)[:300] or english.outcome(table)
        self._reason = phrases.flowed(table.reason)[:300]
        self._gift = any(effect.pay and effect.to == ("other",) for effect in table.then)
        self._terms, self._takes = english.terms(table), english.takes(table)
        self._why_most = english.derivation(table.most)
        words = shared_words(moments_of(context, table))
        self.placed = "here" in words
        self._check(self.placed)
        self.phases = () if table.on else queries.phases(table.phase)
        with context.at(gives=words):
            self._for = queries.concerns(table.powers)
            own_place = table.where and "here" not in words
            self._where = (
                queries.regions("where", table.where) if table.where and own_place else None
            )
        size = self._where.size if self._where else 1
        with context.at(gives=[*words, *["here"] * bool(table.where)], repeats=size):
            self._to = table.to and queries.regions("to", table.to)
            units = table.units and evolve(table.units, owner=table.units.owner or ("self",))
            self._units = units and queries.units("units", units, "here").find
            names = self._names = table.names or NamesTable()
            self._powers = context.powers("names.powers", names.powers)
            self._advances = names.advances and queries.advances("names.advances", names.advances)
            self._kinds = names.units and queries.units("names.units", names.units, "here").find
            takes: dict[str, object] = {
                "route": table.to,
                "other": names.powers,
                "this": names.advances,
            }
            with context.at(gives=[word for word, is_so in takes.items() if is_so]):
                self._most = table.most and queries.amount("most", table.most)
                takes = {"number": table.most or table.units, "these": table.units or names.units}
                with context.at(gives=[word for word, is_so in takes.items() if is_so]):
                    self._holds = queries.conditions(table)
                    self._allowance = Allowance.of(context, table.times)
                    self._price = table.price and queries.amount("price", table.price)
                    self._spend = effects.counted("spend", {**table.spend})
                    self._body = effects.program("then", table.then)

    def _check(self, has_region: bool) -> None:
        table = self.table
        check_verb(self.verb)
        if (table.attack or table.one_by_one) and not table.units:
            raise Refusal("attack and one_by_one are for an order that takes units.")
        if table.attack and table.on:
            raise Refusal("an attack is ordered in a phase, and takes no on.")
        if not (table.phase or table.on):
            raise Refusal("say when it is given, with phase; or when it is asked for, with on.")
        if table.units and table.most:
            raise Refusal("an order takes units or a number, and not both.")
        if table.names and (len(given(table.names)) != 1 or table.to or table.units):
            raise Refusal(
                "names holds one of powers, advances and units, and the order takes no to or units."
            )
        if table.names and table.where and not has_region:
            raise Refusal("an order takes a name or a region, and not both.")
        if (table.to or table.units) and not (table.where or has_region):
            raise Refusal("an order that takes units or a destination needs a where.")

    def rule_order(self) -> RuleOrder:
        table, names, regions = self.table, self._names, bool(self._where) + bool(self._to)
        named = "power" if names.powers else "advance" if names.advances else "unit"
        return RuleOrder(
            self.verb,
            english.form(self.verb, table, bool(self._where)),
            self.phases,
            lambda state: self.offers(state, Subject(state.power)),
            self._give,
            counts=bool(table.most),
            picks=bool(table.units),
            regions=regions or bool(table.names),
            names=self._spellings if table.names else None,
            named=named,
        )

    def _spellings(self, state: State) -> Mapping[str, Iterable[str]]:
        rules = state.rules
        if self._names.powers:
            return power_names(state)
        if self._advances:
            return {name: (advance.title,) for name, advance in rules.advances.items()}
        return {name: (phrases.plural(rules, name), *k.aliases) for name, k in rules.kinds.items()}

    def _ways(
        self, state: State, base: Subject, offering: bool = False
    ) -> Iterator[tuple[RuleAction, Subject]]:
        """Each region, destination and name that it could take."""
        scope, order = Scope.of(state, base), RuleAction(self.verb)
        if self._names.powers:
            powers = (p for p in state.board.powers if self._powers(scope, p))
            yield from ((evolve(order, name=p), evolve(base, other=p)) for p in powers)
        elif self._advances:
            yield from (
                (evolve(order, name=a), evolve(base, advance=a)) for a in self._advances(scope)
            )
        elif self._kinds:
            units = [unit for _, unit in self._kinds(scope)]
            for kind in dict.fromkeys(unit.kind for unit in units):
                such = tuple(unit for unit in units if unit.kind == kind)
                yield evolve(order, name=kind), evolve(base, units=such)
        else:
            for region in self._where.find(scope) if self._where else [base.region]:
                if offering and self._units and not self._units(scope._replace(region=region)):
                    continue
                start = (region,) * bool(self._where)
                ends = self._to.find(scope._replace(region=region)) if self._to else [""]
                for end in (end for end in ends if end != region or not end):
                    about = evolve(base, region=region, route=(region, end) if end else base.route)
                    yield evolve(order, route=start + (end,) * bool(end)), about

    def _groups(self, state: State, about: Subject) -> tuple[Group, ...]:
        found = self._units(Scope.of(state, about)) if self._units else []
        found = [(region, unit) for region, unit in found if not self._is_spent(state, unit)]
        places = {unit.id: region for region, unit in found}
        several = len(set(places.values())) > 1
        return groups.grouped((u for _, u in found), lambda u: (f"in {places[u.id]}",) * several)

    def _mark(self, unit: Unit) -> str:
        return f"{self.verb} for {unit.id}"

    def _is_spent(self, state: State, unit: Unit) -> bool:
        fought = self.table.attack and unit.status & {Status.FOUGHT, Status.STOOD_DOWN}
        return bool(fought) or self._mark(unit) in state.used

    def _cost(self, scope: Scope) -> int:
        return max(0, self._price(scope)) if self._price else 0

    def _fault(self, state: State, about: Subject) -> str | None:
        scope = Scope.of(state, about)
        if is_spent(state):
            return SPENT_FAULT
        if fault := self._allowance.fault(scope):
            return fault
        # An old save has no count of it, but only the engine's note.
        if self.table.times == Times(a_turn=1) and self.phases and self.verb in state.used:
            return "It comes only once in a turn."
        if self.table.attack and (fault := _attack_fault(state, _target(about))):
            return fault
        if self._most and about.number > (most := min(self._most(scope), MOST_NUMBER)):
            return f"The number is at most {max(0, most)}{self._why_most}."
        if not self._holds(scope):
            return self._reason or f"It can be ordered only{self._terms}."
        for counter, amount in self._spend:
            if (left := counter.of(scope) - counter.least) < amount(scope):
                return (
                    f"That would take {amount(scope)} from {counter.title}, which has {left} left."
                )
        if (price := self._cost(scope)) > (cash := state.cash[about.power]):
            return f"That would cost {phrases.ipcs(price)}, and {about.power} has {cash}."
        return None

    def offers(self, state: State, base: Subject) -> Iterator[Offer]:
        able = self._for(Scope.of(state, base))
        for order, about in self._ways(state, base, offering=True) if able else ():
            found, most = self._groups(state, about), 0
            if self._units:
                fitting = (evolve(g, units=self._fitting(state, about, g.units)) for g in found)
                if not (found := tuple(group for group in fitting if group.units)):
                    continue
                about = evolve(about, units=found[0].units[:1], number=1)
                every = groups.picks_for(found, [len(g.units) for g in found], base.power)
                order = evolve(order, picks=every if self.table.attack else (found[0].pick(1),))
            elif self._most:
                most = self._greatest(state, about := evolve(about, number=1))
            if not self._fault(state, about):
                yield self._offer(state, order, about, most, found)

    def _offer(
        self, state: State, order: RuleAction, about: Subject, most: int, found: tuple[Group, ...]
    ) -> Offer:
        """A price for each is given only if it holds for every number."""
        scope, label = Scope.of(state, about), self._label(state, order)
        costs = [self._cost(scope._replace(number=n + 1)) for n in range(most * bool(self._price))]
        steps = {more - less for less, more in pairwise(costs)} or {*costs}
        least = self._cost(scope)
        each = steps.pop() if len(steps) == 1 and 0 < min(steps) <= least else 0
        if least and not each:
            label += f" ({'from ' * bool(found or len(set(costs)) > 1)}{phrases.ipcs(least)})"
        left = (f" {c.title}: {c.of(scope) - c.least} left." for c, _ in self._spend)
        note = self.note + "".join(left)
        ally, fee = (
            order.name * (self._gift and state.allied(about.power, order.name)),
            least - each,
        )
        each = each or int(bool(ally and most))
        return Offer(label, order, most, each, groups=found, fee=fee, note=note, benefits=ally)

    def _fitting(self, state: State, about: Subject, units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        """As many of them as it could be given for."""

        def too_many(count: int) -> bool:
            return bool(self._fault(state, evolve(about, units=units[:count], number=count)))

        return (
            ()
            if too_many(1)
            else units[: bisect_left(range(1, len(units) + 1), True, key=too_many)]
        )

    def _greatest(self, state: State, about: Subject) -> int:
        numbers = range(1, MOST_NUMBER + 1)
        return bisect_left(
            numbers, True, key=lambda n: bool(self._fault(state, evolve(about, number=n)))
        )

    def _label(self, state: State, order: RuleAction) -> str:
        name = state.rules.advances[order.name].title if self._advances else order.name
        what = name or " > ".join(order.route[-2 if self._units else -1 :])
        return f"{self.title}: {what}" if what else self.title

    def _give(self, play: Play, order: RuleAction) -> None:
        # Its effects may leave a declared battle with nobody to fight it.
        play.next(*[DropLapsed()] * bool(play.state.battles))
        self.carry_out(play, Subject(play.state.power), order)

    def carry_out(self, play: Play, base: Subject, order: RuleAction) -> None:
        state, power = play.state, base.power
        if not self._for(Scope.of(state, base)):
            raise Refusal(f"Only {english.powers(self.table.powers)} may {self.verb}.")
        ways = dict(self._ways(state, base))
        if not (about := ways.get(RuleAction(self.verb, order.route, name=order.name))):
            named = order.name or " to ".join(order.route)
            why = self._reason or f"It takes {self._takes}."
            raise Refusal(f"{named} will not do. {why}")
        about = evolve(about, number=order.count) if self._most else about
        if self._units:
            where = f"that can {self.verb} in {about.region}"
            units = groups.take(state, self._groups(state, about), order.picks, where)
            about = evolve(about, units=tuple(units), number=len(units))
        if (self._most or self._units) and about.number < 1:
            raise Refusal("It takes at least one.")
        refuse_if(self._fault(state, about))
        scope, count = Scope.of(state, about), f" ({order.count})" * bool(order.count)
        price, spent = self._cost(scope), [(each, amount(scope)) for each, amount in self._spend]
        text = f"{power} orders {self._label(state, order)}{count}."
        play.tell(Event(EventKind.CARD, text, power, about.region, rule=self.rule))
        self._allowance.use(scope)
        for counter, amount in spent:
            counter.set(scope, counter.of(scope) - amount)
        if price:
            pay(play, power, price, f"{power} pays {phrases.ipcs(price)}.", about.region)
        if self.table.attack:
            self._open_attack(play, about)
        parts = [about]
        if self.table.one_by_one:
            state.used |= set(map(self._mark, about.units))
            parts = [evolve(about, units=(unit,), number=1) for unit in about.units]
        play.next(*(Run(self.rule, self._body, part) for part in parts))

    def _open_attack(self, play: Play, about: Subject) -> None:
        state, region, ids = play.state, _target(about), {unit.id for unit in about.units}
        for place, stack in list(state.units.items()):
            if firing := [with_status(u, Status.FOUGHT) for u in stack if u.id in ids]:
                state.put(place, firing)
        targets = forces.defenders(state, region)
        force = phrases.force(state.rules, about.units, about.power)
        text = f"{about.power} fires on {region} with {force}."
        tell(play, EventKind.BATTLE, text, about.power, region, [*about.units, *targets])
        play.next(Aftermath(region, tuple(unit.id for unit in targets), "The attack"))


QUESTION = Term[Order]("a question", Touches.ORDERS)


@frozen
class Ask(Step):
    tag = "ask-order"
    sways_odds: ClassVar[bool] = False
    rule: str
    verb: str
    about: Subject

    def _order(self, state: State) -> Order | None:
        return next((c.call for c in state.rules.on(QUESTION) if c.call.verb == self.verb), None)

    def ask(self, state: State) -> Offering | None:
        order, power, region = self._order(state), self.about.power, self.about.region
        if not (order and self.about.fits(state, order.placed)) or has_standing_order(state, power):
            return None
        prompt = f"{state.rules.cards[self.rule].title}: {power} may {self.verb}"
        prompt += f" in {region}." if region else "."
        return Offering(
            power, prompt, Choose("hold"), tuple(order.offers(state, self.about)), "Hold"
        )

    def answer(self, play: Play, action: Action) -> None:
        if isinstance(action, RuleAction) and (order := self._order(play.state)):
            play.next(*[self] * order.table.again)
            try:
                order.carry_out(play, self.about, action)
            except Refusal as refusal:
                raise Refusal(play.state.rules.blame(self.rule, refusal.reason)) from None


def order(effects: Effects, verb: str, table: OrderTable) -> Clauses:
    context, since = effects.context, effects.context.work
    compiled = Order(effects, verb, table)
    yield ORDER, compiled.rule_order()
    if table.on:
        yield QUESTION, compiled
        with context.at(gives=shared_words(moments_of(context, table))):
            yield from at_moments(
                context,
                table,
                None,
                lambda state, moment, about, causes: [Ask(compiled.rule, verb, about)],
                since,
            )
