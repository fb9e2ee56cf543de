"""A question that is best answered with the map in view."""

from rich.text import Text

from axisgame.model.decisions import Casualties, Choice
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.question import Asking


class Deciding(Mode):
    busy = True

    def __init__(self, flow: Flow, asked: Choice | Casualties) -> None:
        super().__init__(flow)
        self._asked, self._seat = asked, self.session.game.decider(asked)
        self._places = [option.region for option in asked.options if option.region]

    def begin(self) -> None:
        self._asking = Asking(self.session, self.rows, self.flow.play, self._changed)
        self._asking.ask(self._asked)

    def _changed(self) -> None:
        if (option := self._asking.option) and option.region:
            self.screen.go_to(option.region)
        self.screen.redraw()

    def arrive(self) -> None:
        if places := [*self._places[:1], *self._asked.places]:
            self.screen.go_to(places[0])
        if shown := (*places, *self.route()):
            self.screen.map.reveal(shown)

    def cursor_moved(self) -> None:
        if self._asking.among_options:
            self.follow_cursor([option.region for option in self._asked.options])

    def clicked(self, region: str) -> None:
        for index, option in enumerate(self._asked.options):
            if option.region == region and self._asking.among_options:
                self.rows.move(index - self.rows.index)
                return

    def title(self) -> str:
        return f"{self._seat} chooses"

    def note(self) -> Text:
        return self._asking.prompt

    def prompt(self) -> Text:
        return self.whose(self._seat).append("Choose in the list, then press Enter.")

    def marks(self) -> dict[str, Mark]:
        lit = dict.fromkeys(self._places, Mark.REACHABLE)
        return dict.fromkeys(self._asked.places, Mark.TARGET) | lit

    def route(self) -> tuple[str, ...]:
        return option.route if (option := self._asking.option) else ()

    def keys(self) -> list[Key]:
        return self._asking.keys()
