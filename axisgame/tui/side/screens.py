"""Each side game's screen, and its picture for a preview or a demonstration."""

from textual.screen import Screen
from textual.widget import Widget

from axisgame.tui.side.desk import Desk


def screen_for(desk: Desk) -> Screen[None]:
    from axisgame.tui.race.screen import RaceScreen

    return RaceScreen(desk)


def picture_of(desk: Desk, open_hand: bool = False) -> Widget:
    from axisgame.tui.race.screen import picture

    return picture(desk, open_hand)
