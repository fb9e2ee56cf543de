"""The game screen: which mode suits the position, and which keys work in it."""

import gc
from collections.abc import Callable
from functools import partial
from importlib import import_module

from axisgame.model import state as phases
from axisgame.model.decisions import Casualties, Choice, Offering
from axisgame.session.war_session import WarSession
from axisgame.tui.dialogs.base import Exit, Menu
from axisgame.tui.game import commands, jump
from axisgame.tui.game.autopilot import Autopilot
from axisgame.tui.game.buying import Buying
from axisgame.tui.game.deciding import Deciding
from axisgame.tui.game.fighting import Fighting
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.house_rules import show_rules
from axisgame.tui.game.layout import GameLayout
from axisgame.tui.game.mode import Mode, Waiting
from axisgame.tui.game.moving import Moving
from axisgame.tui.game.offers import Offers
from axisgame.tui.game.placing import Placing
from axisgame.tui.game.refereeing import Refereeing
from axisgame.tui.game.watching import Watching
from axisgame.tui.map.camera import Camera
from axisgame.tui.navigation import Navigation
from axisgame.tui.widgets.keys import Key

_MODES: dict[str, type[Mode]] = {
    phases.RESEARCH: Buying,
    phases.PURCHASE: Buying,
    phases.COMBAT_MOVE: Moving,
    phases.COMBAT: Fighting,
    phases.NONCOMBAT_MOVE: Moving,
    phases.PLACEMENT: Placing,
}
_SETTLED = 0.3  # seconds


def _warm_up(camera: Camera) -> None:
    """Do ahead of the first keys what would hold them up, but would also delay the first frame."""
    camera.prepare_zooms()
    import_module("axisgame.odds.exact")
    import_module("axisgame.odds.threat_battle")
    # All that the start has made is here to stay. From now on, many short collections suit keys.
    gc.freeze()
    gc.set_threshold(5000, 10, 1000)


class GameScreen(GameLayout):
    def __init__(self, session: WarSession, host: Navigation) -> None:
        super().__init__(session, host)
        self.flow = flow = Flow(self)
        self.autopilot = Autopilot(flow)
        asides: dict[Exit, Callable[[], object]] = {
            Exit.SAVE: partial(commands.save, flow),
            Exit.HELP: partial(commands.show_help, flow),
            Exit.RULES: partial(show_rules, flow),
            Exit.OFFERS: partial(commands.show_offers, flow),
            Exit.MARK: partial(commands.mark_demo, flow),
            Exit.POWERS: partial(commands.show_powers, flow),
            Exit.THREATS: partial(commands.show_threats, flow),
        }
        flow.asides |= asides

    def on_mount(self) -> None:
        self.call_next(self.flow.begin)
        work = partial(_warm_up, self.map.camera)
        self.set_timer(_SETTLED, partial(self.run_worker, work, thread=True))

    def refit(self) -> None:
        session, flow = self.session, self.flow
        state, waiting = session.state, session.view.decision
        if flow.refereeing:
            mode: Mode = Refereeing(flow)
        elif waiting is None:
            mode = Waiting(flow, "The end", f"Won by the {state.winner}.", "The result")
        elif session.computer_plays:
            mode = Watching(flow, self.autopilot)
        elif isinstance(waiting, Offering) and not session.unseen:
            mode = Offers(flow, waiting.offers, waiting)
        elif isinstance(waiting, Choice | Casualties) and self._is_beside_the_map(waiting):
            mode = Deciding(flow, waiting)
        elif state.agenda or session.unseen:
            note = waiting.prompt if state.agenda else "The battle is over."
            what = "Battle" if session.unseen else "Question"
            mode = Waiting(flow, what, note, f"Back to the {what.lower()}")
        else:
            mode = _MODES[state.phase](flow)
        closed = state.agenda or state.winner or session.game.level(state.power)
        self.offers = [] if closed or flow.refereeing else session.view.offers_to_show
        self.switch(mode)
        if session.autosave.fault:
            self.refuse(f"{session.autosave.fault} Press ctrl+s to save elsewhere.")
        elif notice := session.autosave.take_notice():
            self.tell(notice)

    def _is_beside_the_map(self, question: Choice | Casualties) -> bool:
        secret = isinstance(question, Choice) and question.secret
        return not (secret or self.session.unseen or self.session.asks_on_the_board)

    def keys(self) -> list[Key]:
        if self.typing.display:
            return self.typing.keys()
        if self.letters:
            return jump.jump_keys(self)
        flow, busy, game = self.flow, self.mode.busy, self.session.game
        viewing = not busy or isinstance(self.mode, Deciding)  # a view may help with the answer
        view = self.session.view
        aside = view.side_game_title
        offers, surveys = partial(commands.show_offers, flow), partial(commands.show_surveys, flow)
        world = "Zoom in" if self.map.camera.shows_the_world else "World"
        watching = isinstance(self.mode, Watching)
        return [
            *self.mode.keys(),
            *[Key("q,ctrl+b", "Back", self.dismiss, pinned=True)] * bool(self.session.trial),
            Key("j", "Jump" * (not watching), partial(jump.start_jump, self), not watching),
            *[Key("x", "Rules' orders", offers, pinned=True)] * bool(self.offers and not busy),
            *[Key("B", aside * (not busy), flow.open_side_game, True)] * bool(aside),
            *[Key("k", "Cards" * (not busy), flow.show_cards, True)] * view.has_hands,
            Key("u,ctrl+z", "Undo" * (self.session.can_undo and not busy), flow.undo, pinned=True),
            Key("U,ctrl+y", "Redo" * (bool(game.undone) and not busy), flow.redo),
            Key("w", "Theatre", self.next_theatre),
            Key("W", "", partial(self.next_theatre, -1)),
            Key("z", world, self.toggle_world),
            *[Key("v", "Views" * viewing, surveys)] * view.has_surveys,
            Key("e", "Threats" * (not busy), partial(commands.show_threats, flow)),
            Key("g,slash", "Go to", partial(jump.ask_for_a_name, self)),
            Key("h", "Rules" * (not busy), partial(show_rules, flow)),
            Key("colon", "Order" * (not busy), flow.type_order),
            Key("escape", "Menu" * (not (busy or flow.refereeing)), self._menu, pinned=True),
            Key("question_mark", "Help", partial(commands.show_help, flow), pinned=True),
            *(Key(key.names, "", key.press) for key in commands.commands(flow)),
        ]

    def _menu(self) -> None:
        menu = Menu(self.session.game.name, commands.commands(self.flow))
        self.ask(menu, lambda key: key.press())
