"""Landing all aircraft: a list of where each will go, which the player can change."""

from rich.text import Text

from axisgame.engine.movement import airfields, landing_plan
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import BAD, QUIET, brief, lines
from axisgame.tui.text.lesson import Showing
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row


class Landing(Mode):
    showing = Showing.LANDING
    busy = True

    def __init__(self, flow: Flow, flights: list[landing_plan.Flight]) -> None:
        super().__init__(flow)
        self._flights = flights
        self._chosen: dict[int, str] = {}

    def begin(self) -> None:
        self._plan = landing_plan.plan(self.state, self._chosen, self._flights)
        self.rows.show([Row(self._label(each)) for each in self._flights], index=self.rows.index)
        self.rows.active, self.rows.on_highlight = True, self.arrive

    def arrive(self) -> None:
        self.screen.go_to(self._field or self._flight.origin)
        self.screen.map.reveal([self.screen.map.cursor, self._flight.origin])

    @property
    def _flight(self) -> landing_plan.Flight:
        return self._flights[self.rows.index]

    @property
    def _field(self) -> str:
        return self._plan.fields.get(self._flight.unit.id, "")

    def _label(self, flight: landing_plan.Flight) -> Text:
        field = self._plan.fields.get(flight.unit.id, "")
        risky = field in self._plan.endangered
        return Text.assemble(
            flight.kind,
            (f" {brief(flight.origin)}\n", QUIET),
            (f" → {brief(field) or 'nowhere'}", BAD if risky or not field else "bold"),
            (" at risk" * risky, BAD),
        )

    def named(self, region: str) -> None:
        flight = self._flight
        if region not in flight.fields:
            self.screen.refuse(f"The {flight.kind} from {flight.origin} cannot land in {region}.")
            return
        # The others keep the fields that the list shows.
        others = {
            unit: field for unit, field in self._plan.fields.items() if unit != flight.unit.id
        }
        self._chosen = others | {flight.unit.id: region}
        self.begin()
        self.arrive()
        if self._field != region:
            self.screen.refuse(f"There is no room left in {region}. Send another elsewhere first.")

    clicked = named

    def jumped(self, region: str) -> None:
        """Then on to the next aircraft."""
        self.named(region)
        if self._field == region and self.rows.index + 1 < len(self._flights):
            self.rows.move(1)

    def _other_field(self, by: int) -> None:
        fields, now = self._flight.fields, self._chosen.get(self._flight.unit.id, self._field)
        if fields:
            self.named(fields[(fields.index(now) + by if now in fields else 0) % len(fields)])

    def stops(self) -> list[str]:
        return list(self._flight.fields)

    def title(self) -> str:
        return "Land all aircraft"

    def note(self) -> Text:
        return lines(Text(warning, BAD) for warning in airfields.warnings(self._plan.after))

    def prompt(self) -> Text:
        return Text("Enter lands them as listed. To change one, use ← → or pick a lit region.")

    def marks(self) -> dict[str, Mark]:
        return dict.fromkeys(self._flight.fields, Mark.REACHABLE) | {
            self._flight.origin: Mark.SOURCE
        }

    def route(self) -> tuple[str, ...]:
        return move.route if (move := self._flight.moves.get(self._field)) else ()

    def keys(self) -> list[Key]:
        return [
            Key("enter,y", "Land them", lambda: self.flow.play_all(self._plan.moves), pinned=True),
            Key("right,tab", "Other field", lambda: self._other_field(1), pinned=True),
            Key("left,shift+tab", "", lambda: self._other_field(-1)),
            Key("escape", "Back", self.screen.refit, pinned=True),
            *self.rows.keys(),
        ]
