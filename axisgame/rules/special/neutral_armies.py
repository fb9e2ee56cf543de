from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen

from axisgame.plugin import (
    COMBAT_MOVE,
    FIGURES,
    NEUTRAL,
    ORDER,
    Action,
    Adjust,
    Amount,
    At,
    Attempt,
    Choose,
    Domain,
    EventKind,
    Figure,
    Forbid,
    Occasion,
    Offer,
    Offering,
    Play,
    Refusal,
    RollStep,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    Step,
    Throw,
    Trait,
    Unit,
    Viewer,
    control,
    phrases,
    tell,
)

rule = Rule.beside(__file__)
GREAT, VERB = ("Spain", "Turkey"), "raise"
RAISED = rule.counter("raised")

rule.on(ORDER)(RuleOrder(VERB, f"{VERB} 2 infantry: A", picks=True))


def _dice(territory: str) -> int:
    return 5 if territory in GREAT else 2


@rule.on(Forbid.ANNEX)
def resists(state: State, attempt: Attempt) -> str | None:
    return "It will raise an army." if has_yet_to_arm(state, attempt.destination) else None


def has_yet_to_arm(state: State, territory: str) -> bool:
    return control.is_neutral(state, territory) and not RAISED.of(state, territory)


@rule.on(Adjust.WORTH)
def worth_taking(state: State, worth: Amount) -> int:
    return (3 if worth.region in GREAT else 1) * (worth.region in state.board.neutrals)


@rule.on(Forbid.MOVE)
def no_overflight(state: State, attempt: Attempt) -> str | None:
    if state.kind(attempt.unit).domain is Domain.AIR:
        # One that is over a neutral already, to attack it, leaves only after the battle.
        crossed = attempt.route[0 if state.phase == COMBAT_MOVE and attempt.unit.route else 1 : -1]
        for name in crossed:
            if control.is_neutral(state, name):
                return f"{name} is neutral, and cannot be flown over."
    return None


@rule.on(At.APPROACH)
def to_arms(state: State, at: Occasion) -> list[Step]:
    return [Mobilise(at.region)] * has_yet_to_arm(state, at.region)


@frozen
class Mobilise(RollStep):
    tag = "special.mobilise"
    region: str

    def throws(self, state: State) -> tuple[Throw, ...]:
        leader = control.commander(state, NEUTRAL.name, self.region)
        return (Throw(leader, _dice(self.region), f"rolls for the army of {self.region}"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        RAISED.set(play.state, 1, self.region)
        play.next(Raise(self.region, sum(throws[0].faces)))


def _prices(state: State) -> dict[str, int]:
    """The land units that any power could buy and fight with, at their printed prices."""
    return {
        name: kind.cost
        for name, kind in state.rules.kinds.items()
        if kind.domain is Domain.LAND
        and kind.defence
        and not (kind.advance or kind.traits & {Trait.INSTALLATION, Trait.IRREGULAR})
        and not Forbid.KIND.reason(state, state.power, (Unit(0, name, state.power),))
        and not Forbid.KIND.reason(state, _rival(state), (Unit(0, name, _rival(state)),))
    }


def _rival(state: State) -> str:
    return next(power for power in state.board.powers if not state.allied(state.power, power))


@frozen
class Raise(Step):
    tag = "special.raise"
    region: str
    left: int

    def ask(self, state: State) -> Offering:
        goods = tuple((kind, price) for kind, price in _prices(state).items() if price <= self.left)
        offer = Offer(
            f"The army of {self.region}",
            RuleAction(VERB, (self.region,)),
            goods=goods,
            budget=self.left,
        )
        leader = control.commander(state, NEUTRAL.name, self.region)
        fund = phrases.ipcs(self.left)
        prompt = f"{self.region} is invaded: {leader} raises and leads its army, with {fund}."
        return Offering(
            leader, prompt, Choose("done"), (offer,) * bool(goods), "Spend it on the cheapest"
        )

    def answer(self, play: Play, action: Action) -> None:
        prices = _prices(play.state)
        if not isinstance(action, RuleAction):
            cheapest = min(prices, key=prices.__getitem__)
            self._raise(play, [cheapest] * (self.left // prices[cheapest]))
            return
        wanted = Counter(pick.kind for pick in action.picks for _ in range(pick.count))
        if action.route != (self.region,) or not wanted.keys() <= prices.keys():
            kinds = phrases.listed(prices, "or")
            raise Refusal(rule.card.says(f"The army is raised in {self.region}, of {kinds}."))
        if (cost := sum(prices[kind] * count for kind, count in wanted.items())) > self.left:
            raise Refusal(
                rule.card.says(f"That costs {phrases.ipcs(cost)}, and there are {self.left}.")
            )
        self._raise(play, list(wanted.elements()))
        play.next(evolve(self, left=self.left - cost))

    def _raise(self, play: Play, kinds: list[str]) -> None:
        state = play.state
        if units := [state.new_unit(kind, NEUTRAL.name) for kind in kinds]:
            state.put(self.region, units)
            text = f"{self.region} raises {phrases.force(state.rules, units, NEUTRAL.name)}."
            tell(play, EventKind.PLACED, text, region=self.region, units=units)


@rule.on(FIGURES)
def strength(state: State, viewer: Viewer) -> Iterator[Figure]:
    for name in state.board.neutrals:
        if has_yet_to_arm(state, name):
            note = f"if invaded, it raises {_dice(name)} dice of IPCs in troops"
            yield Figure(name, "army_dice", _dice(name), "", note)
