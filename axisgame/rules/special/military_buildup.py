from collections.abc import Iterator

from attrs import evolve, frozen

from axisgame.plugin import (
    ORDER,
    PURCHASE_NOTES,
    REACT,
    Action,
    Adjust,
    Amount,
    Answer,
    At,
    Choice,
    Domain,
    Event,
    EventKind,
    Occasion,
    Option,
    Pick,
    Play,
    Refusal,
    RollStep,
    Rule,
    State,
    Step,
    Throw,
    Viewer,
    chosen,
    control,
    offer,
    phrases,
    tell,
    unit_prices,
)

rule = Rule.beside(__file__)
RESERVES = {"USSR": 24, "Germany": 60, "UK": 36, "Japan": 40, "USA": 40}
AXIS = ("Germany", "Japan")
RELEASED, SAVED, EXTRA = map(rule.counter, ("released", "saved", "extra die"))

rule.on(ORDER)(Answer("assign", "as Germany's turn begins, for the third die", names=True))


def _reserve(state: State, power: str) -> int:
    return max(0, RESERVES.get(power, 0) - RELEASED.of(state, power))


def _saved(state: State) -> int:
    return max(0, SAVED.of(state, state.power))


def _spend(state: State, amount: int) -> None:
    SAVED.set(state, _saved(state) - amount, state.power)


def _share(state: State, basket: tuple[Pick, ...]) -> int:
    """What the fund pays, which is for ships and aircraft only."""
    land = state.rules.in_domain[Domain.LAND]
    covered = (cost for kind, cost, _ in unit_prices(state, basket) if kind not in land)
    return min(_saved(state), sum(covered))


@rule.on(Adjust.BILL)
def less_the_fund(state: State, bill: Amount) -> int:
    return -_share(state, bill.basket)


@rule.on(REACT)
def spend_the_fund(play: Play, event: Event) -> None:
    if event.kind is not EventKind.BOUGHT:
        return
    state, basket = play.state, tuple(Pick(each.count, each.kind) for each in event.units)
    # The bill was made out before this purchase had used up any discount.
    before = evolve(state, purchases=state.purchases[: -sum(pick.count for pick in basket)])
    if share := _share(before, basket):
        _spend(state, share)
        text = f"{state.power} pays {phrases.ipcs(share)} from its buildup fund."
        tell(play, EventKind.NOTE, text, state.power)


@rule.on(PURCHASE_NOTES)
def balance(state: State, viewer: Viewer) -> Iterator[str]:
    left = _saved(state) - _share(state, viewer.basket)
    reserve = _reserve(state, state.power)
    fund = f"Buildup fund for ships and aircraft: {left} left of {_saved(state)}"
    yield f"{fund}; {reserve} more to come, by a die each turn."


@rule.on(At.TURN_BEGINS)
def at_the_start(state: State, at: Occasion) -> Iterator[Step]:
    if state.power == AXIS[0]:
        yield AssignDie()
    yield Release()


@frozen
class AssignDie(Step):
    tag = "special.assign-die"

    def ask(self, state: State) -> Choice | None:
        options = [
            Option("assign", f"To {power}, with {_reserve(state, power)} in reserve", name=power)
            for power in AXIS
            if power in state.board.powers
            and _reserve(state, power)
            and control.governs(state, power)
        ]
        prompt = "The Axis has a third buildup die this round, for Germany or for Japan."
        return offer(state.power, prompt, *options) if options else None

    def answer(self, play: Play, action: Action) -> None:
        try:
            power = chosen(self.ask(play.state), action, "").name
        except Refusal as refusal:
            raise Refusal(rule.card.says(refusal.reason)) from None
        EXTRA.set(play.state, 1, power)


@frozen
class Release(RollStep):
    tag = "special.release"

    def throws(self, state: State) -> tuple[Throw, ...]:
        power = state.power
        if not (_reserve(state, power) and control.governs(state, power)):
            return ()
        return (Throw(power, 1 + bool(EXTRA.of(state, power)), "buildup"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, power = play.state, play.state.power
        EXTRA.set(state, 0, power)
        if throws:
            amount = min(sum(throws[0].faces), _reserve(state, power))
            RELEASED.add(state, amount, power)
            _spend(state, -amount)
            text = f"{power}'s buildup fund gains {amount}, and stands at {_saved(state)}."
            tell(play, EventKind.NOTE, text, power)
