"""What a player can do at any time: from the menu, from the palette, or by its key."""

from functools import partial
from typing import TYPE_CHECKING

from rich.console import Group
from rich.text import Text

from axisgame.engine.displays import has_hands, has_surveys
from axisgame.model.actions import SetDice
from axisgame.tui import reports
from axisgame.tui.dialogs.base import Confirm, Reader
from axisgame.tui.dialogs.help import help_dialog
from axisgame.tui.dialogs.primer import primer
from axisgame.tui.dialogs.saving import SaveAs
from axisgame.tui.dialogs.standing import StandingOrders
from axisgame.tui.house.in_play import show_rules
from axisgame.tui.table import aids
from axisgame.tui.table.panels import describe
from axisgame.tui.widgets.keys import Key

if TYPE_CHECKING:
    from axisgame.tui.table.screen import TableScreen

_LOG_ORDERS = 400  # about three rounds; the history has the rest


def errands(table: "TableScreen") -> list[Key]:
    flow, state, trial = table.flow, table.sitting.state, table.sitting.trial
    dice = "Let the game roll" if state.real_dice else "Roll real dice"
    return [
        Key("ctrl+s", "Save under a name", partial(save, table)),
        Key("h", "House rules", partial(show_rules, table)),
        Key("c", "Odds calculator", partial(aids.open_calculator, table)),
        Key("e", "What the enemy can bring here", partial(aids.show_threats, table)),
        *[Key("v", "What house rules show on the map", table.show_surveys)] * has_surveys(state),
        *[Key("k", "Your side's cards", flow.show_cards)] * has_hands(state),
        *[Key("B", "The side game's board", flow.open_side_game)] * bool(state.side_games),
        Key("i", "About this region", partial(_region, table)),
        Key("p", "The powers", partial(_powers, table)),
        Key("l", "The log", partial(_log, table)),
        Key("H", "History and charts", partial(_history, table)),
        Key("C", "Seats: human or computer", flow.choose_seats),
        Key("S", "Standing orders of losses", partial(_standing, table)),
        Key("D", dice, partial(flow.aside, SetDice(not state.real_dice))),
        Key("E", "Referee", table.toggle_referee),
        Key("u", "Undo", flow.undo),
        Key("U", "Redo", flow.redo),
        Key("P", "Take back the phase", flow.undo_phase),
        Key("z", "Zoom", table.zoom),
        Key("T", "Light or dark theme", table.host.switch_theme),
        Key("colon", "Type an order", table.type_order),
        Key("f1", "The rules and the units", lambda: table.app.push_screen(primer(state))),
        Key("question_mark", "Help with the keys", partial(show_help, table)),
        Key(
            "", "Leave the trial" if trial else "Leave for the start screen", partial(_leave, table)
        ),
        Key("ctrl+q", "Quit", table.app.exit),
    ]


def save(table: "TableScreen") -> None:
    dialog = SaveAs(table.sitting.game)
    table.ask(dialog, lambda _: table.tell(dialog.receipt))


def show_help(table: "TableScreen") -> None:
    table.app.push_screen(help_dialog(table.sitting.state))


def _powers(table: "TableScreen") -> None:
    game = table.sitting.game
    text = Group(reports.powers(game), Text(), reports.goals(game))
    table.app.push_screen(Reader("The powers", text))


def _log(table: "TableScreen") -> None:
    game = table.sitting.game
    story = [event for entry in game.record[-_LOG_ORDERS:] for event in entry.events]
    table.app.push_screen(Reader("Log", reports.log(game.state.board, story), at_end=True))


def _history(table: "TableScreen") -> None:
    from axisgame.tui.history.screen import HistoryScreen  # not needed for the first frame

    table.app.push_screen(HistoryScreen(table.sitting.game, table.host))


def _standing(table: "TableScreen") -> None:
    table.ask(StandingOrders(table.sitting.state), lambda orders: table.flow.aside(*orders))


def _region(table: "TableScreen") -> None:
    name = table.map.cursor
    table.app.push_screen(Reader(name, describe(table.sitting.state, name)))


def _leave(table: "TableScreen") -> None:
    if fault := table.sitting.autosave.fault:
        table.ask(Confirm("Leave without a save?", [fault], "Leave"), lambda _: table.dismiss())
    else:
        table.dismiss()
