from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve, frozen

from axisgame.plugin import (
    COMBAT,
    COMBAT_MOVE,
    ORDER,
    Adjust,
    Amount,
    Answer,
    At,
    Attempt,
    DropLapsed,
    EventKind,
    Forbid,
    Mission,
    Occasion,
    Offer,
    Pick,
    Play,
    Refusal,
    Rocket,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    Step,
    Unit,
    control,
    destroy,
    flying,
    launch_rocket,
    missions,
    phrases,
    possible_rockets,
    refuse_if,
    rocket_fault,
    tell,
)
from axisgame.rules.experimental import fallout, overflow

rule = Rule.beside(__file__)
BOMB, BOMBER = "a-bomb", "bomber"
AIMS = {"units": True, "production": False}  # whether it is at units


@rule.on(Forbid.BUY)
def one_a_turn(state: State, attempt: Attempt) -> str | None:
    wanted = attempt.how_many(BOMB)
    if wanted and wanted + sum(bought.kind == BOMB for bought in state.purchases) > 1:
        return "Only one A-bomb is built in a turn."
    return None


@rule.on(Forbid.MOVE)
def holds_its_course(state: State, attempt: Attempt) -> str | None:
    unit = attempt.unit
    flown = state.phase == COMBAT_MOVE and unit.mission
    if flown and isinstance(missions(state).get(unit.mission), AtomicRun):
        return f"The {unit.kind} is on an A-bomb run, and takes no other combat move."
    return None


def _ready(state: State, territory: str) -> list[Unit]:
    return [
        unit
        for unit in state.at(territory)
        if unit.kind == BOMB and unit.owner in state.acting and not (unit.taken_from or unit.aboard)
    ]


def _target_fault(state: State, territory: str, at_units: bool) -> str | None:
    if state.board.is_sea(territory):
        return rule.card.says("An A-bomb does nothing at sea.")
    if territory not in state.owners or control.is_friendly(state, state.power, territory):
        return rule.card.says(f"{territory} is not enemy land.")
    if at_units and not control.is_hostile(state, state.power, territory):
        return rule.card.says(f"There are no enemy units in {territory}.")
    return None


class AtomicRun(Mission):
    payload = BOMB

    def __init__(self, aim: str) -> None:
        self.name, self.at_units = f"nuke {aim}", AIMS[aim]
        self.title = f"an A-bomb run at the {aim}"
        self.aliases = () if self.at_units else ("nuke complex",)

    def crew(self, state: State) -> tuple[Pick, ...]:
        return (Pick(1, BOMBER),)

    def unit_fault(self, state: State, unit: Unit) -> str | None:
        if unit.kind != BOMBER:
            return rule.card.says(f"The {unit.kind} cannot drop an A-bomb.")
        if unit.route:
            return rule.card.says("The bomber starts the turn with its A-bomb, and this has flown.")
        return None

    def target_fault(self, state: State, territory: str) -> str | None:
        return _target_fault(state, territory, self.at_units)

    def depart(self, play: Play, aircraft: Sequence[Unit], origin: str) -> None:
        state = play.state
        if len(bombs := _ready(state, origin)) < len(aircraft):
            have = phrases.amount(len(bombs), "A-bomb")
            raise Refusal(rule.card.says(f"Each bomber needs one, and {origin} has {have} ready."))
        state.put(origin, [evolve(b, aboard=p.id) for b, p in zip(bombs, aircraft, strict=False)])

    def strike(self, territory: str) -> Step:
        return Release(territory, self.name, self.at_units)


@frozen
class Release(Step):
    """One bomb; the next follows as a strike of its own."""

    tag = "experimental.release"
    region: str
    mission: str
    at_units: bool
    first: bool = True

    def run(self, play: Play) -> None:
        state, region = play.state, self.region
        planes = flying(state, region, self.mission)
        bombs = [load for p in planes for load in state.cargo(region, p) if load.kind == BOMB]
        if not self.first:
            if not bombs or _target_fault(state, region, self.at_units):
                return
            text = f"{state.power} drops another A-bomb on {region}."
            tell(play, EventKind.BATTLE, text, state.power, region, planes[:1])
        destroy(play, region, bombs[:1], ", dropped")
        play.next(fallout.Burst(rule.id, region, self.at_units), evolve(self, first=False))


def _offers(aim: str, state: State) -> Iterator[Offer]:
    if any(unit.kind == BOMB for _, unit in state.acting_units()):
        for shot in possible_rockets(state, partial(_target_fault, at_units=AIMS[aim])):
            if _ready(state, shot.origin) and (AIMS[aim] or overflow.has_value(state, shot.target)):
                order = RuleAction(f"nuke rocket {aim}", (shot.origin, shot.target))
                yield Offer(f"A-bomb at the {aim} in {shot.target}", order)


def _fire(aim: str, play: Play, order: RuleAction) -> None:
    state, shot = play.state, Rocket(*order.route)
    suits = partial(_target_fault, at_units=AIMS[aim])
    refuse_if(rocket_fault(state, shot, suits))
    if not (bombs := _ready(state, shot.origin)):
        raise Refusal(f"The rocket carries an A-bomb, and {shot.origin} has none ready.")
    launch_rocket(play, shot, "an A-bomb", suits)
    destroy(play, shot.origin, bombs[:1], ", fired")
    play.next(fallout.Burst(rule.id, shot.target, AIMS[aim]), DropLapsed())


for _aim in AIMS:
    _verb = f"nuke rocket {_aim}"
    rule.on(ORDER)(AtomicRun(_aim))
    rule.on(ORDER)(
        RuleOrder(
            _verb,
            f"{_verb}: A > B",
            (COMBAT,),
            partial(_offers, _aim),
            partial(_fire, _aim),
            regions=2,
        )
    )
rule.on(ORDER)(overflow.SUFFER)
rule.on(ORDER)(Answer("recover", "at the end of a turn, for land that an A-bomb has ruined"))


RUIN = rule.counter(
    fallout.RUIN, "ruin −{}", "ruin: −{}; its owner mends 1 in all at the end of each of its turns"
)


@rule.on(Adjust.WORTH)
def lowered(state: State, worth: Amount) -> int:
    return -RUIN.of(state, worth.region)


@rule.on(At.TURN_ENDS)
def at_the_end(state: State, at: Occasion) -> list[Step]:
    return [fallout.Recover(rule.id)] * (rule.id in state.memory)
