from collections import Counter

from attrs import evolve, frozen

from axisgame.plugin import (
    ORDER,
    REACT,
    Action,
    Choose,
    Domain,
    Event,
    EventKind,
    Offer,
    Offering,
    Play,
    Refusal,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    Step,
    Trait,
    Unit,
    control,
    list_price,
    pay,
    phrases,
    sale_fault,
    tell,
)

rule = Rule.beside(__file__)

VERB = "bid"
rule.on(ORDER)(RuleOrder(VERB, "bid 2 infantry: A", picks=True))


@rule.on(REACT)
def before_the_first_turn(play: Play, event: Event) -> None:
    state = play.state
    opening = (state.round, state.power, state.phase) == (
        1,
        state.board.turns[0],
        state.phases[0],
    )
    if opening and (event.kind is EventKind.TURN or event.rule == rule.id):
        if not rule.recall(state, "made"):
            rule.remember(state, "made", 1)
            sums = state.rules.in_force[rule.id].settings
            bids = {p: sums.get(p.casefold(), sums["others"]) for p in state.board.turns}
            play.next(*(Bid(power, budget) for power, budget in bids.items() if budget))


def _fault(state: State, power: str, name: str, region: str, count: int) -> str | None:
    kind, at_sea = state.rules.kinds[name], state.board.is_sea(region)
    present = [unit for unit in state.at(region) if unit.owner == power]
    if Trait.BUILT_ON_SITE in kind.traits:
        return f"A bid is for forces, and no {name} may be part of it."
    if (kind.domain is Domain.SEA) != at_sea:
        return f"The {name} cannot start in {region}: ships go at sea, and all else on land."
    if not any(not at_sea or state.kind(unit).domain is Domain.SEA for unit in present):
        return f"{power} has no {'ships' if at_sea else 'units'} in {region}."
    return (
        sale_fault(state, power, name)
        or control.entry_fault(state, Unit(0, name, power), region)
        or control.crowding_fault(state, region, name, count)
    )


@frozen
class Bid(Step):
    tag = "classic.bid"
    power: str
    left: int

    def ask(self, state: State) -> Offering:
        prices = {kind: list_price(state, self.power, kind) for kind in state.rules.kinds_to_show}
        offers = []
        for region in sorted(state.units):
            goods = tuple(
                (kind, price)
                for kind, price in prices.items()
                if price <= self.left and not _fault(state, self.power, kind, region, 1)
            )
            if goods:
                offers.append(
                    Offer(region, RuleAction(VERB, (region,)), goods=goods, budget=self.left)
                )
        prompt = f"{self.power} has {phrases.ipcs(self.left)} to bid; the rest is cash."
        return Offering(self.power, prompt, Choose("done"), tuple(offers))

    def answer(self, play: Play, action: Action) -> None:
        state, power = play.state, self.power
        if not isinstance(action, RuleAction):
            if self.left:
                text = f"{power} keeps {phrases.ipcs(self.left)} of its bid."
                pay(play, power, -self.left, text)
            return
        region, wanted = action.route[0], Counter[str]()
        for pick in action.picks:
            if pick.owner not in ("", power):
                raise Refusal(
                    rule.card.says(f"{power} is bidding; `done` passes to the next power.")
                )
            wanted[pick.kind] += pick.count
        for kind, count in wanted.items():
            if fault := _fault(state, power, kind, region, count):
                raise Refusal(state.rules.blame(rule.id, fault))
        cost = sum(count * list_price(state, self.power, kind) for kind, count in wanted.items())
        if cost > self.left:
            raise Refusal(
                rule.card.says(
                    f"That costs {phrases.ipcs(cost)}, and {power} has {self.left} to bid."
                )
            )
        units = [state.new_unit(kind, power) for kind in wanted.elements()]
        state.put(region, units)
        text = f"{power} bids {phrases.force(state.rules, units, power)} in {region}."
        tell(play, EventKind.PLACED, text, power, region, units)
        play.next(evolve(self, left=self.left - cost))
