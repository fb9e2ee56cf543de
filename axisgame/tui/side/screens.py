"""Each side game's screen, and its picture for a demonstration. Each is imported when needed."""

from textual.screen import Screen
from textual.widget import Widget

from axisgame.tui.side.desk import Desk

_RACE = "bomb-race"


def screen_for(desk: Desk) -> Screen[None]:
    if desk.kit.position.game == _RACE:
        from axisgame.tui.race.screen import RaceScreen

        return RaceScreen(desk)
    from axisgame.tui.air.screen import AirScreen

    return AirScreen(desk)


def picture_of(desk: Desk, order: str = "") -> Widget:
    from axisgame.tui.air import screen as air
    from axisgame.tui.race import screen as race

    return race.picture(desk, order) if desk.kit.position.game == _RACE else air.picture(desk)
