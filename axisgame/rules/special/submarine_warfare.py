from collections import Counter

from attrs import evolve, frozen

from axisgame.plugin import (
    AIM,
    REACT,
    At,
    Domain,
    Event,
    EventKind,
    Occasion,
    Play,
    RollStep,
    Rule,
    Shot,
    State,
    Step,
    Targets,
    Throw,
    Trait,
    Unit,
    forces,
    tell,
    without_first_strike,
)

rule = Rule.beside(__file__)
SUBMARINE, SURFACE, FINDS_ON, HITS_ON = "submarine", Targets(never=("submarine",)), 2, 2
# Notes on the battle, by whether the submarines are the attacker's.
FOUND = {True: "attacking submarines found", False: "defending submarines found"}
BETRAYED = {True: "attacking submarines have hit", False: "defending submarines have hit"}


def _hunters(state: State, attacking: bool) -> list[Unit]:
    side = forces.side(state, forces.current(state).region, attacking)
    return [unit for unit in side if Trait.HUNTS in state.kind(unit).traits]


def _is_hunt(state: State, attacking: bool) -> bool:
    """Whether that side has hunters, and the other has submarines."""
    region = forces.current(state).region
    if not (state.board.is_sea(region) and _hunters(state, attacking)):
        return False
    return any(unit.kind == SUBMARINE for unit in forces.side(state, region, not attacking))


def _note(state: State, note: str) -> None:
    battle = forces.current(state)
    state.battle = evolve(battle, notes=battle.notes | {note})


@rule.on(AIM)
def hunt(state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
    if attacking and _is_hunt(state, False):
        shots = without_first_strike(shots, SUBMARINE, len(_hunters(state, False)))
    if not _is_hunt(state, attacking):
        return shots
    found = FOUND[not attacking] in forces.current(state).notes
    hunters_only = rule.setting(state, "hunters-only")

    def aimed(shot: Shot) -> Shot:
        hunts = Trait.HUNTS in state.kind(shot.unit).traits
        if not (hunts or hunters_only):
            return shot
        if hunts and found:
            return evolve(shot, need=min(shot.need, HITS_ON), wide=shot.need, wide_only=SURFACE)
        return evolve(shot, only=shot.only.without(SUBMARINE))

    return list(map(aimed, shots))


@rule.on(At.BEFORE_FIRE)
def search(state: State, at: Occasion) -> list[Step]:
    sides = (True, False) if at.attacking else ()
    return [Search(attacking) for attacking in sides if _is_hunt(state, attacking)]


@frozen
class Search(RollStep):
    tag = "special.search"
    attacking: bool  # the hunters

    def throws(self, state: State) -> tuple[Throw, ...]:
        if FOUND[not self.attacking] in forces.current(state).notes or not _is_hunt(
            state, self.attacking
        ):
            return ()
        counts = Counter(unit.owner for unit in _hunters(state, self.attacking))
        return tuple(
            Throw(owner, n, "search", FINDS_ON, harmless=True) for owner, n in counts.items()
        )

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        if any(throw.hits for throw in throws):
            _note(play.state, FOUND[not self.attacking])
            tell(play, EventKind.NOTE, "The search finds the submarines: hunters hit them on 2.")
        elif throws:
            tell(play, EventKind.NOTE, "The search fails, so no hunter can hit the submarines.")


def _is_theirs(state: State, throw: Throw) -> bool:
    """Dice that a rule has pooled name no kind, but a submarine's still fall only on ships."""
    if throw.kind in state.rules.kinds:
        return throw.kind == SUBMARINE
    return Domain.SEA in throw.only.only


@rule.on(REACT)
def a_hit_betrays_them(play: Play, event: Event) -> None:
    state = play.state
    if event.kind is not EventKind.ROLLED or not state.battle:
        return
    if not (_is_hunt(state, True) or _is_hunt(state, False)):
        return
    for throw in event.throws:
        attacking = state.allied(state.power, throw.roller)
        if throw.hits and _is_theirs(state, throw) and _is_hunt(state, not attacking):
            _note(state, BETRAYED[attacking])


@rule.on(At.AFTER_ROUND)
def if_they_stay(state: State, at: Occasion) -> list[Step]:
    return [Locate()] * state.board.is_sea(at.region)


@frozen
class Locate(Step):
    tag = "special.locate"
    sways_odds = False  # it follows a search, which does

    def run(self, play: Play) -> None:
        state = play.state
        for attacking in (True, False):
            notes = forces.current(state).notes
            if BETRAYED[attacking] in notes and FOUND[attacking] not in notes:
                if _is_hunt(state, not attacking):
                    _note(state, FOUND[attacking])
                    tell(play, EventKind.NOTE, "Submarines that have hit and stay are found.")
