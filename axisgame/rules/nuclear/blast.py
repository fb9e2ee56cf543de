"""A bomb, and its strike on a complex, by whatever it is delivered."""

from attrs import frozen

from axisgame.plugin import EventKind, Play, RollStep, State, Throw, Unit, tell
from axisgame.rules.nuclear import factory_damage

BOMB, DICE = "atomic-bomb", 4


def ready_bombs(state: State, territory: str) -> list[Unit]:
    """The acting power's bombs that have lain in a territory since the turn began."""
    return [
        unit
        for unit in state.at(territory)
        if unit.kind == BOMB and unit.owner in state.acting and not (unit.taken_from or unit.aboard)
    ]


@frozen
class Blast(RollStep):
    tag = "nuclear.blast"
    region: str

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (Throw(state.power, DICE, "atomic strike"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        lowest, *rest = sorted(throws[0].faces)
        outcome = factory_damage.inflict(play, self.region, sum(rest), lowest)
        tell(play, EventKind.RESULT, outcome, play.state.power, self.region)
