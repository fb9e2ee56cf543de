from collections.abc import Iterator

from attrs import evolve, frozen

from axisgame.plugin import (
    ORDER,
    PURCHASE,
    PURCHASE_NOTES,
    RESEARCH,
    SET_UP,
    SIDE_GAME,
    Action,
    At,
    Decision,
    Event,
    EventKind,
    Host,
    Occasion,
    Offer,
    Play,
    Refusal,
    Rule,
    RuleAction,
    RuleOrder,
    SideOrder,
    SideStep,
    State,
    Step,
    Viewer,
    control,
    has_bought,
    pay,
    phrases,
    refuse_if,
    tell,
)
from axisgame.side_games.race import setup, turns
from axisgame.side_games.race import state as races
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import MONEY
from axisgame.side_games.race.rules import DELEGATE, SIDE_RULES
from axisgame.side_games.race.state import GAME, Part, Race

rule = Rule.beside(__file__)
FUND, FUNDED = "fund", "paid into the programme"
RULES: dict[str, str] = {
    Part.BUILD: "manhattan.build",
    Part.TEST: "manhattan.implosion-test",
    Part.LOAD: "manhattan.load",
    Part.VICTORY: "manhattan.victory",
}


def _race(state: State) -> Race:
    race = state.side_games[GAME]
    assert isinstance(race, Race)
    return evolve(race, parts=frozenset(part for part in Part if RULES[part] in state.rules.cards))


def _keep(state: State, race: Race) -> None:
    state.side_games = {**state.side_games, GAME: race}


def _report(play: Play, race: Race, events: list[Event]) -> None:
    state = play.state
    _keep(state, race)
    for event in events:
        play.tell(evolve(event, rule=RULES.get(event.rule, rule.id)))
    if race.winner:
        state.winner, state.agenda = state.side(race.winner), ()
        text = f"Victory for the {state.winner}: {race.winner} has the bomb first."
        tell(play, EventKind.VICTORY, text)
    elif race.draft:
        play.next(Drafting())


def _turns_left(state: State) -> int:
    """A war in which a computer looks ahead has no programme."""
    race = state.side_games.get(GAME)
    return race.left or 0 if isinstance(race, Race) else 0


class Programmes(Host[Race]):
    side_rules = SIDE_RULES

    def position(self, state: State) -> Race:
        return _race(state)

    def closed_fault(self, state: State) -> str | None:
        if state.phase not in (RESEARCH, PURCHASE) or has_bought(state):
            return "Programme turns come before a power buys anything."
        if not control.governs(state, state.power):
            return f"{state.power} has lost its capital, and its programme stands still."
        return None if _turns_left(state) else f"{state.power} has had its programme turns."

    def carry_out(self, play: Play, order: SideOrder) -> None:
        state, race = play.state, _race(play.state)
        assert isinstance(order, Order)
        part = turns.PART_FOR.get(order.verb)
        try:
            refuse_if(None if race.draft else self.closed_fault(state))
            if part and part not in race.parts:
                raise Refusal(f"To {order.verb} a bomb, switch on {RULES[part]}.")
            after, events = SIDE_RULES.apply(race, order, play.dice)
        except Refusal as refusal:
            blamed = RULES[part] if part and part in race.parts else rule.id
            raise Refusal(state.rules.blame(blamed, refusal.reason)) from None
        state.used |= {GAME}
        _report(play, after, events)

    def advice(self, state: State) -> Action:
        """It pays in unless it is nearly too poor to fight."""
        spare = [offer for offer in self.offers(state) if state.cash[state.power] > 3 * offer.most]
        return spare[0].taken(spare[0].most) if spare and FUND not in state.used else DELEGATE

    def arrange(self, state: State, arrangement: object) -> None:
        _keep(state, setup.arranged(_race(state), arrangement))

    def fits(self, state: State) -> bool:
        race = _race(state)
        in_turn = race.seat == state.power or not race.left
        return in_turn and list(race.programmes) == list(state.board.powers)

    def offers(self, state: State) -> list[Offer]:
        return list(_funding(state))


HOST = rule.on(SIDE_GAME)(Programmes())


@rule.on(SET_UP)
def set_out(play: Play, opening: bool) -> None:
    state = play.state
    race = setup.bare_race({power: state.side(power) for power in state.board.powers})
    for programme in race.programmes.values():
        programme.stock[MONEY] = 0
    _keep(state, evolve(race, left=0))
    if not opening:
        play.next(OpenProgramme())


@rule.on(At.TURN_BEGINS)
def programme_turns(state: State, at: Occasion) -> list[Step]:
    return [OpenProgramme()] * (GAME in state.side_games)


@rule.on(At.BEFORE_INCOME)
def turns_not_taken(state: State, at: Occasion) -> list[Step]:
    return [CloseProgramme()] * bool(_turns_left(state))


@rule.on(PURCHASE_NOTES)
def reminder(state: State, viewer: Viewer) -> Iterator[str]:
    if not HOST.closed_fault(state):
        yield f"Buying gives up {phrases.amount(_turns_left(state), 'programme turn')}."


@frozen
class OpenProgramme(Step):
    tag = "manhattan.open"

    def run(self, play: Play) -> None:
        race = _race(play.state).copy()
        race.seat, race.left = play.state.power, int(rule.setting(play.state, "turns"))
        side_play = races.Play(race, play.dice)
        if not (race.market or race.turns):
            setup.deal(side_play)
        _report(play, race, side_play.events)


@frozen
class CloseProgramme(Step):
    tag = "manhattan.close"

    def run(self, play: Play) -> None:
        _report(play, *SIDE_RULES.apply(_race(play.state), Order("skip"), play.dice))


@frozen
class Drafting(SideStep):
    tag, game = "manhattan.draft", GAME

    def ask(self, state: State) -> Decision | None:
        return SIDE_RULES.decision(race) if (race := _race(state)).draft else None

    def answer(self, play: Play, action: Action) -> None:
        if not isinstance(action, SideOrder):
            raise Refusal("No roll is asked for now.")
        HOST.carry_out(play, action)


def _most(state: State) -> int:
    return int(rule.setting(state, "pay-in")) - state.counts.get(FUNDED, 0)


def _funding(state: State) -> Iterator[Offer]:
    able = GAME in state.side_games and control.governs(state, state.power)
    most = min(_most(state), state.cash[state.power])
    if able and most > 0 and state.phase in (RESEARCH, PURCHASE):
        note = "Each IPC is $1 to the bomb programme, and never comes back."
        yield Offer("pay into programme", RuleAction(FUND), most, 1, note=note)


def _fund(play: Play, order: RuleAction) -> None:
    state, power = play.state, play.state.power
    if not control.governs(state, power):
        raise Refusal(f"{power} has lost its capital, and its programme stands still.")
    if order.count > _most(state):
        raise Refusal(f"{power} may pay in {phrases.ipcs(_most(state))} more this round.")
    if order.count > state.cash[power]:
        raise Refusal(f"{power} has only {phrases.ipcs(state.cash[power])}.")
    race = _race(state).copy()
    race.programmes[power].stock[MONEY] += order.count
    _keep(state, race)
    state.add_count(FUNDED, order.count)
    pay(play, power, order.count, f"{power} pays {phrases.ipcs(order.count)} into its programme.")


rule.on(ORDER)(
    RuleOrder(FUND, "fund 5", (RESEARCH, PURCHASE), _funding, _fund, counts=True, regions=0)
)
