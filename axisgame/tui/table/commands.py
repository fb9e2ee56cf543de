"""What a player can do at any time: from the menu, from the palette, or by its key."""

from functools import partial

from rich.console import Group
from rich.text import Text

from axisgame.core.refusal import BadFile
from axisgame.model.actions import SetDice
from axisgame.tui.dialogs.base import Reader
from axisgame.tui.dialogs.help import help_dialog
from axisgame.tui.dialogs.in_force import InForce, card
from axisgame.tui.dialogs.primer import primer
from axisgame.tui.dialogs.saving import SaveAs, leave
from axisgame.tui.dialogs.standing_orders import StandingOrders
from axisgame.tui.position.panels import describe
from axisgame.tui.table.flow import Flow
from axisgame.tui.table.house_rules import show_rules
from axisgame.tui.table.map_overlay import Surveying
from axisgame.tui.table.offers import Offers
from axisgame.tui.table.threats import Threats
from axisgame.tui.text import reports
from axisgame.tui.widgets.keys import Key

_LOG_ORDERS = 400  # about three rounds; the history has the rest


def commands(flow: Flow) -> list[Key]:
    table, show = flow.table, flow.table.app.push_screen
    state, trial = table.session.state, table.session.trial
    dice = "Let the game roll" if state.real_dice else "Roll real dice"
    leaving = "Leave the trial" if trial else "Leave for the start screen"
    return [
        Key("ctrl+s", "Save under a name", partial(save, flow)),
        Key("h", "House rules", partial(show_rules, flow)),
        *[Key("R", "The rules in force", lambda: show(InForce(state.rules)))]
        * bool(state.rules.house_rules),
        Key("O", "Write a sheet to print", partial(_sheet, flow)),
        Key("c", "Odds calculator", partial(_calculator, flow)),
        Key("e", "Threats: what can fall", partial(show_threats, flow)),
        *[Key("v", "What house rules show on the map", partial(show_surveys, flow))]
        * table.session.view.has_surveys,
        *[Key("k", "Your side's cards", flow.show_cards)] * table.session.view.has_hands,
        *[Key("B", "The side game's board", flow.open_side_game)] * bool(state.side_games),
        Key("i", "About this region", partial(_region, flow)),
        Key("p", "The powers", partial(show_powers, flow)),
        Key("l", "The log", partial(_log, flow)),
        Key("H", "History and charts", partial(_history, flow)),
        Key("C", "Seats: human or computer", flow.choose_seats),
        Key("S", "Standing orders of losses", partial(_standing_orders, flow)),
        Key("D", dice, partial(flow.aside, SetDice(not state.real_dice))),
        Key("E", "Referee", flow.toggle_referee),
        Key("M", "Mark a demo's start or end", partial(mark_demo, flow)),
        Key("u", "Undo", flow.undo),
        Key("U", "Redo", flow.redo),
        Key("P", "Take back the phase", flow.undo_phase),
        Key("w", "The next theatre", table.next_theatre),
        Key("z", "The whole world, or back", table.toggle_world),
        Key("plus,equals_sign", "Zoom in", partial(table.map.action_zoom, 1)),
        Key("minus", "Zoom out", partial(table.map.action_zoom, -1)),
        Key("semicolon", "Find a command", table.app.action_command_palette),
        Key("T", "Light or dark theme", table.host.switch_theme),
        Key("colon", "Type an order", flow.type_order),
        Key("f1", "The rules and the units", lambda: show(primer(state))),
        Key("question_mark", "Help with the keys", partial(show_help, flow)),
        Key("", leaving, lambda: leave(table, table.session.autosave.fault)),
        Key("Q,ctrl+q", "Quit", table.app.exit),
    ]


def save(flow: Flow) -> None:
    dialog = SaveAs(flow.table.session.game, flow.table.session.autosave)
    flow.table.ask(dialog, lambda _: flow.table.tell(dialog.receipt))


def show_help(flow: Flow) -> None:
    flow.table.app.push_screen(help_dialog(flow.table.session.state))


def show_powers(flow: Flow) -> None:
    from axisgame.tui.dialogs.powers import powers_dialog  # not needed for the first frame

    flow.table.app.push_screen(powers_dialog(flow.table.session))


def show_threats(flow: Flow) -> None:
    flow.table.switch(Threats(flow), arrive=True)


def show_offers(flow: Flow) -> None:
    if offers := flow.table.session.view.offers_to_show:
        flow.table.switch(Offers(flow, offers), arrive=True)


def show_surveys(flow: Flow) -> None:
    if found := flow.table.session.view.surveys:
        flow.table.switch(Surveying(flow, found), arrive=True)
    else:
        flow.table.tell("The house rules have nothing to show on the map just now.")


def _calculator(flow: Flow) -> None:
    from axisgame.tui.odds.calculator import Calculator  # with its charts, slow to import

    flow.table.app.push_screen(Calculator(flow.table.mode.preview(), flow.table.map.cursor))


def _sheet(flow: Flow) -> None:
    from axisgame.sheet.writing import write_beside_the_saves  # Markdown is slow to import

    session = flow.table.session
    try:
        path = write_beside_the_saves(session.game.name, session.state.rules)
    except BadFile as error:
        flow.table.refuse(str(error))
    else:
        flow.table.tell(f"Open this in a browser to print it: {path}")


def _log(flow: Flow) -> None:
    session = flow.table.session
    story = [event for entry in session.game.record[-_LOG_ORDERS:] for event in entry.events]
    flow.table.app.push_screen(Reader("Log", reports.log(session.state.board, story), at_end=True))


def _history(flow: Flow) -> None:
    from axisgame.tui.history.screen import HistoryScreen  # not needed for the first frame

    flow.table.app.push_screen(HistoryScreen(flow.table.session.game, flow.table.host))


def mark_demo(flow: Flow) -> None:
    from axisgame.tui.table.marking import mark  # not needed for the first frame

    mark(flow.table)


def _standing_orders(flow: Flow) -> None:
    flow.table.ask(StandingOrders(flow.table.session.state), lambda orders: flow.aside(*orders))


def _region(flow: Flow) -> None:
    name, state = flow.table.map.cursor, flow.table.session.state
    rules = flow.table.session.view.rules_shown_in(name)
    cards = (part for rule in rules for part in (Text(), card(state.rules, rule)))
    flow.table.app.push_screen(Reader(name, Group(describe(state, name), *cards)))
