"""Each side game's screen, and its picture for a demonstration. Each is imported when needed."""

from textual.screen import Screen
from textual.widget import Widget

from axisgame.tui.side_games.desk import Desk

_RACE = "bomb-race"


def screen_for(desk: Desk) -> Screen[None]:
    if desk.side_rules.position.game == _RACE:
        from axisgame.tui.side_games.race.screen import RaceScreen

        return RaceScreen(desk)
    from axisgame.tui.side_games.air.screen import AirScreen

    return AirScreen(desk)


def picture_of(desk: Desk, order: str = "") -> Widget:
    from axisgame.tui.side_games.air import screen as air
    from axisgame.tui.side_games.race import screen as race

    return (
        race.picture(desk, order) if desk.side_rules.position.game == _RACE else air.picture(desk)
    )
