"""Each side game's screen, and its picture for a demonstration. Each is imported when needed."""

from textual.screen import Screen
from textual.widget import Widget

from axisgame.session.session import Session

_RACE = "bomb-race"


def screen_for(session: Session, name: str) -> Screen[None]:
    if name == _RACE:
        from axisgame.tui.side_games.race.screen import RaceScreen

        return RaceScreen(session, name)
    from axisgame.tui.side_games.air.screen import AirScreen

    return AirScreen(session, name)


def picture_of(session: Session, name: str, order: str = "") -> Widget:
    from axisgame.tui.side_games.air import screen as air
    from axisgame.tui.side_games.race import screen as race

    side = session.game.side_view(name)
    if name == _RACE:
        return race.picture(session.game.side_view(name, side.position.seat), order)
    return air.picture(side)
