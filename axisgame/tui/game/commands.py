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
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.house_rules import show_rules
from axisgame.tui.game.map_overlay import Surveying
from axisgame.tui.game.offers import Offers
from axisgame.tui.game.threats import Threats
from axisgame.tui.position.panels import describe
from axisgame.tui.text import reports
from axisgame.tui.widgets.keys import Key

_LOG_ORDERS = 400  # about three rounds; the history has the rest


def commands(flow: Flow) -> list[Key]:
    screen, show = flow.screen, flow.screen.app.push_screen
    state, trial = screen.session.state, screen.session.trial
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
        * screen.session.view.has_surveys,
        *[Key("k", "Your side's cards", flow.show_cards)] * screen.session.view.has_hands,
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
        Key("w", "The next theatre", screen.next_theatre),
        Key("z", "The whole world, or back", screen.toggle_world),
        Key("plus,equals_sign", "Zoom in", partial(screen.map.action_zoom, 1)),
        Key("minus", "Zoom out", partial(screen.map.action_zoom, -1)),
        Key("semicolon", "Find a command", screen.app.action_command_palette),
        Key("T", "Light or dark theme", screen.host.switch_theme),
        Key("colon", "Type an order", flow.type_order),
        Key("f1", "The rules and the units", lambda: show(primer(state))),
        Key("question_mark", "Help with the keys", partial(show_help, flow)),
        Key("", leaving, lambda: leave(screen, screen.session.autosave.fault)),
        Key("Q,ctrl+q", "Quit", screen.app.exit),
    ]


def save(flow: Flow) -> None:
    dialog = SaveAs(flow.screen.session.game, flow.screen.session.autosave)
    flow.screen.ask(dialog, lambda _: flow.screen.tell(dialog.receipt))


def show_help(flow: Flow) -> None:
    flow.screen.app.push_screen(help_dialog(flow.screen.session.state))


def show_powers(flow: Flow) -> None:
    from axisgame.tui.dialogs.powers import powers_dialog  # not needed for the first frame

    flow.screen.app.push_screen(powers_dialog(flow.screen.session))


def show_threats(flow: Flow) -> None:
    flow.screen.switch(Threats(flow), arrive=True)


def show_offers(flow: Flow) -> None:
    if offers := flow.screen.session.view.offers_to_show:
        flow.screen.switch(Offers(flow, offers), arrive=True)


def show_surveys(flow: Flow) -> None:
    if found := flow.screen.session.view.surveys:
        flow.screen.switch(Surveying(flow, found), arrive=True)
    else:
        flow.screen.tell("The house rules have nothing to show on the map just now.")


def _calculator(flow: Flow) -> None:
    from axisgame.tui.odds.calculator import Calculator  # with its charts, slow to import

    flow.screen.app.push_screen(Calculator(flow.screen.mode.preview(), flow.screen.map.cursor))


def _sheet(flow: Flow) -> None:
    from axisgame.sheet.writing import write_beside_the_saves  # Markdown is slow to import

    session = flow.screen.session
    try:
        path = write_beside_the_saves(session.game.name, session.state.rules)
    except BadFile as error:
        flow.screen.refuse(str(error))
    else:
        flow.screen.tell(f"Open this in a browser to print it: {path}")


def _log(flow: Flow) -> None:
    session = flow.screen.session
    story = [event for entry in session.game.record[-_LOG_ORDERS:] for event in entry.events]
    flow.screen.app.push_screen(Reader("Log", reports.log(session.state.board, story), at_end=True))


def _history(flow: Flow) -> None:
    from axisgame.tui.history.screen import HistoryScreen  # not needed for the first frame

    flow.screen.app.push_screen(HistoryScreen(flow.screen.session.game, flow.screen.host))


def mark_demo(flow: Flow) -> None:
    from axisgame.tui.game.marking import mark  # not needed for the first frame

    mark(flow.screen)


def _standing_orders(flow: Flow) -> None:
    flow.screen.ask(StandingOrders(flow.screen.session.state), lambda orders: flow.aside(*orders))


def _region(flow: Flow) -> None:
    name, state = flow.screen.map.cursor, flow.screen.session.state
    rules = flow.screen.session.view.rules_shown_in(name)
    cards = (part for rule in rules for part in (Text(), card(state.rules, rule)))
    flow.screen.app.push_screen(Reader(name, Group(describe(state, name), *cards)))
