"""The end of an attack that draws no reply."""

from attrs import frozen

from axisgame.core.events import EventKind
from axisgame.engine.combat.retreat import FindDecks
from axisgame.engine.operations import Play, Step, tell
from axisgame.model import phrases
from axisgame.model.state import State


@frozen
class Aftermath(Step):
    tag = "aftermath"
    region: str
    targets: tuple[int, ...]
    what: str

    def steps(self, state: State) -> list[Step]:
        """At sea, aircraft whose carrier has sunk land first."""
        return [*[FindDecks(self.region)] * state.board.is_sea(self.region), self]

    def run(self, play: Play) -> None:
        state = play.state
        alive = {unit.id for stack in state.units.values() for unit in stack}
        lost = sum(target not in alive for target in self.targets)
        toll = phrases.amount(lost, "unit") if lost else "nothing"
        text = f"{self.what} destroys {toll} in {self.region}."
        tell(play, EventKind.RESULT, text, state.power, self.region)
