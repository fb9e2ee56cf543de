from attrs import evolve, frozen

from axisgame.plugin import (
    INTERCEPT,
    ORDER,
    SIDE_GAME,
    Action,
    At,
    Attempt,
    Decision,
    Event,
    EventKind,
    Host,
    Intercept,
    Occasion,
    Permit,
    Play,
    Raid,
    Refusal,
    Rule,
    SideOrder,
    SideStep,
    State,
    Status,
    Step,
    Unit,
    destroy,
    forces,
    is_escort,
    missions,
    with_status,
)
from axisgame.rules.intercept import air_forces
from axisgame.side_games.air import setup
from axisgame.side_games.air.orders import DELEGATE
from axisgame.side_games.air.rules import SIDE_RULES, carry_on
from axisgame.side_games.air.state import GAME, Fate, Fight, Part, Side
from axisgame.side_games.air.state import Play as SidePlay

rule = Rule.beside(__file__)
rule.on(ORDER)(INTERCEPT)


def _rule_for(part: str) -> str:
    return f"{rule.card.pack}.{part}" if part else rule.id


def _parts(state: State) -> frozenset[Part]:
    return frozenset(part for part in Part if _rule_for(part) in state.rules.cards)


def _fight(state: State) -> Fight:
    fight = state.side_games[GAME]
    assert isinstance(fight, Fight)
    return evolve(fight, real_dice=state.real_dice)


def _begin(state: State, fight: Fight, region: str) -> None:
    state.side_games = {**state.side_games, GAME: fight}
    state.agenda = (FlyOut(region), *state.agenda)


def _highlights(events: list[Event]) -> list[Event]:
    """Of what nobody watched: what was decided, and the first use of each rule."""
    first = {event.rule: event for event in reversed(events) if event.rule}.values()
    told = [e for e in events if e.kind is EventKind.CARD or any(e is each for each in first)]
    return [Event(EventKind.ROLLED, "The computer flies the fight out."), *told]


class Dogfights(Host[Fight]):
    side_rules = SIDE_RULES

    def position(self, state: State) -> Fight:
        return _fight(state)

    def closed_fault(self, state: State) -> str:
        return "The fight is over."

    def carry_out(self, play: Play, order: SideOrder) -> None:
        raise Refusal(rule.card.says("There is no air battle under way."))

    def advice(self, state: State) -> Action:
        return DELEGATE

    def arrange(self, state: State, arrangement: object) -> None:
        """A fight that stands for no units, between the moving power and its first enemy."""
        enemy = next(power for power in state.board.powers if not state.allied(state.power, power))
        seats = {Side.RAIDERS.value: state.power, Side.INTERCEPTORS.value: enemy}
        _begin(
            state,
            setup.set_out(evolve(setup.plan_of(arrangement), par=0), seats, _parts(state)),
            "",
        )

    def fits(self, state: State) -> bool:
        fight, asking = _fight(state), any(isinstance(step, FlyOut) for step in state.agenda)
        return asking == bool(fight.agenda) and {*fight.seats.values()} <= state.board.powers.keys()

    def is_missing(self, state: State) -> bool:
        return GAME not in state.side_games and any(isinstance(s, FlyOut) for s in state.agenda)


rule.on(SIDE_GAME)(Dogfights())


@rule.on(Permit.ESCORT)
def fighters(state: State, attempt: Attempt) -> bool:
    return attempt.unit.kind == "fighter" and isinstance(missions(state)[attempt.mission], Raid)


@rule.on(At.BEFORE_FLAK)
def scramble(state: State, at: Occasion) -> list[Step]:
    """Against a raid, or any other mission that another rule would have intercepted with dice."""
    if not (mission := at.mission):
        return []
    raid = isinstance(missions(state)[mission], Raid)
    met = raid or At.INTERCEPTION.steps(state, at.region, mission)
    rise = Scramble(at.region, mission)
    return [rise] * bool(met and rise.able(state))


@rule.on(At.TURN_ENDS)
def clear_the_sky(state: State, at: Occasion) -> list[Step]:
    return [ClearAway()] * (GAME in state.side_games)


@frozen
class Scramble(Intercept):
    tag = "intercept.scramble"

    def able(self, state: State) -> list[Unit]:
        guards = forces.defenders(state, self.region)
        return [unit for unit in guards if unit.kind in ("fighter", "fighter-bomber")]

    def engage(self, play: Play, cover: list[Unit], raiders: list[Unit]) -> None:
        state = play.state
        escorts = [unit for unit in raiders if is_escort(state, unit, self.mission)]
        bombers = [unit for unit in raiders if unit not in escorts]
        # Any more than a fight can hold take no part in it.
        most = setup.MOST_AIRCRAFT // 3
        bombers, escorts, cover = bombers[:most], escorts[:most], cover[:most]
        flights = [air_forces.bomber(state, unit) for unit in bombers]
        for side, units in ((Side.RAIDERS, escorts), (Side.INTERCEPTORS, cover)):
            flights += [air_forces.fighter(state, unit, side, unit is units[0]) for unit in units]
        leader = forces.leader(state, self.region, cover)
        seats = {Side.RAIDERS.value: state.power, Side.INTERCEPTORS.value: leader}
        plan = setup.Plan(title=f"Over {self.region}", par=0, aircraft=tuple(flights))
        fight = setup.set_out(plan, seats, _parts(state))
        for plane, unit in zip(fight.flying(), (*bombers, *escorts, *cover), strict=True):
            fight.put(evolve(plane, unit=unit.id))
        _begin(state, fight, self.region)
        part = Part.CLASSES if Part.CLASSES in fight.parts else ""
        play.tell(
            Event(EventKind.CARD, f"An air battle begins over {self.region}.", rule=_rule_for(part))
        )


@frozen
class FlyOut(SideStep):
    tag, game = "intercept.fly-out", GAME
    region: str = ""  # none for a fight that a scenario has set out

    def ask(self, state: State) -> Decision | None:
        return SIDE_RULES.decision(_fight(state))

    def run(self, play: Play) -> None:
        self._report(play, *carry_on(SidePlay(_fight(play.state).copy(), play.dice)))

    def answer(self, play: Play, action: Action) -> None:
        try:
            fight, events = SIDE_RULES.apply(_fight(play.state), action, play.dice)
        except Refusal as refusal:
            raise Refusal(play.state.rules.blame(rule.id, refusal.reason)) from None
        self._report(play, fight, events)

    def _report(self, play: Play, fight: Fight, events: list[Event]) -> None:
        state = play.state
        state.side_games = {**state.side_games, GAME: fight}
        for event in _highlights(events) if fight.delegated == set(Side) else events:
            play.tell(evolve(event, rule=_rule_for(event.rule)))
        if fight.agenda:
            play.next(self)
            return
        planes = {plane.unit: plane for plane in fight.aircraft.values()}
        flown = [(unit, planes[unit.id]) for unit in state.at(self.region) if unit.id in planes]
        stopped = (
            unit for unit, plane in flown if plane.is_bomber and plane.fate is not Fate.THROUGH
        )
        state.put(self.region, [with_status(unit, Status.STOOD_DOWN) for unit in stopped])
        lost = [unit for unit, plane in flown if plane.fate is Fate.DOWN]
        destroy(play, self.region, lost, ", in the air battle")


@frozen
class ClearAway(Step):
    tag = "intercept.clear-away"

    def run(self, play: Play) -> None:
        games = play.state.side_games
        play.state.side_games = {name: each for name, each in games.items() if name != GAME}
