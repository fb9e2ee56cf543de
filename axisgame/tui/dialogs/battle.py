"""The battle board."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from axisgame.core.agenda import Action, Rolling
from axisgame.core.refusal import Refusal
from axisgame.engine.answers import CAPTOR
from axisgame.model.actions import Choose
from axisgame.model.decisions import Choice
from axisgame.odds.forecast import Odds
from axisgame.session.war_session import WarSession
from axisgame.tui.background.live_odds import forecast
from axisgame.tui.background.waiting import after_answers
from axisgame.tui.dialogs import battle_page
from axisgame.tui.dialogs.base import Exit, GameDialog
from axisgame.tui.style.theme import BAD, GOLD, QUIET
from axisgame.tui.text import reports
from axisgame.tui.text.lesson import Showing
from axisgame.tui.text.odds import sentence
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.question import Question


class BattleBoard(GameDialog):
    """Shows the unseen battles a round at a time, and puts their questions."""

    showing = Showing.BATTLE_BOARD
    DEFAULT_CSS = """
    BattleBoard { align: center bottom; }
    BattleBoard > #frame { width: 100%; }
    BattleBoard.-wide > #frame { width: 130; }
    BattleBoard VerticalScroll { min-height: 6; max-height: 34vh; }
    BattleBoard.-short VerticalScroll { min-height: 3; max-height: 30vh; }
    BattleBoard Question Rows { max-height: 22vh; }
    BattleBoard KeyBar { height: 1; margin-top: 0; }
    """
    AUTO_FOCUS = ""

    def __init__(self, session: WarSession, page: int, changed: Callable[[str], None]) -> None:
        """`changed` is told the region of the battle whenever the board turns a page."""
        super().__init__("Dice", session)
        self.page, self._changed = page, changed
        self._odds = Static()
        self._pages = battle_page.pages(session.unseen)
        self._board, self._verdict = Static(), Static()
        self._question = Question(session, self._answer, self._answer_changed)
        self._refused = False

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield self._board
        yield self._odds
        yield self._question
        yield self._verdict

    def on_mount(self) -> None:
        self._turn_to(self.page)

    @property
    def _at_last(self) -> bool:
        return self.page >= len(self._pages) - 1

    @property
    def _asking(self) -> bool:
        return self._at_last and self._session.asks_on_the_board

    def _turn_to(self, page: int) -> None:
        state = self._session.state
        self._pages = battle_page.pages(self._session.unseen)
        self.page = max(0, min(page, len(self._pages) - 1))
        self._question.ask(self._session.view.decision if self._asking else None)
        self._weigh_up()
        verdict = Text()
        if self._pages:
            shown = self._pages[self.page]
            self.entitle(shown.title)
            self._board.update(battle_page.render(state, shown))
            self.query_one(VerticalScroll).scroll_home(animate=False)
            verdict = Text.assemble((shown.result, f"bold {GOLD}"))
            rounds = [page for page in self._pages if page.opening is shown.opening]
            if shown.result and len(rounds) > 1:
                verdict.append(f"\n{battle_page.toll(state, rounds)}")
            if not (verdict or self._asking):
                verdict = Text("The battle goes on.", QUIET)
        if failure := self._session.take_failure():
            verdict = Text(failure, BAD)
        self._tell(verdict)
        self._changed(self._pages[self.page].opening.region if self._pages else "")
        self.show_keys()
        self.call_after_refresh(self.show_keys)

    def _weigh_up(self) -> None:
        """Before each "press or retreat", the odds of pressing."""
        state = self._session.state
        waiting = self._session.view.decision if self._asking else None

        def found(region: str, odds: Odds | None) -> None:
            if odds and state is self._session.state:
                self._odds.update(sentence(odds))

        self._odds.update("")
        self._odds.display = bool(waiting and state.battle and waiting.default == Choose("press"))
        shown = [state.battle.region] if self._odds.display and state.battle else []
        forecast(self, state, shown, found)

    def _answer_changed(self) -> None:
        if self._refused:
            self._tell(Text())
        self.show_keys()

    def _tell(self, text: Text, refusal: bool = False) -> None:
        self._refused = refusal
        self._verdict.update(text)
        self._verdict.display = bool(text)

    def _answer(self, action: Action) -> None:
        shown = len(self._pages[-1].events) if self._pages else 0
        since = len(self._session.game.record)

        def answered() -> None:
            if pages := battle_page.pages(self._session.unseen):
                # Stay on this round if the answer brought more of it to see.
                self._turn_to(self.page + (len(pages[self.page].events) == shown))
                return
            events = [
                event for entry in self._session.game.record[since:] for event in entry.events
            ]
            self._board.update(reports.log(self._session.state.board, events))
            self._turn_to(0)

        try:
            self._session.play(action)
        except Refusal as refusal:
            self._tell(Text(refusal.reason, BAD), refusal=True)
        else:
            after_answers(self, self._session, answered)

    def _fight_out(self) -> None:
        session = self._session

        def end() -> int | None:
            pages = battle_page.pages(session.unseen)
            return next((i for i, page in enumerate(pages) if i >= self.page and page.result), None)

        try:
            while end() is None and session.asks_on_the_board and not session.failure:
                waiting = session.view.decision
                if waiting is None or isinstance(waiting, Rolling) or self._only_spoils_left():
                    break
                session.play(waiting.default, keep=False)
                if session.computer_answers:
                    after_answers(self, session, self._fight_out)
                    return
        except Refusal as refusal:
            self._turn_to(len(session.unseen))
            self._tell(Text(refusal.reason, BAD), refusal=True)
        else:
            last = end()
            self._turn_to(len(session.unseen) if last is None else last)
        session.keep()

    def _only_spoils_left(self) -> bool:
        """Whether the question is who takes the land, which fighting it out must not answer."""
        waiting = self._session.view.decision
        return isinstance(waiting, Choice) and waiting.options[0].verb == CAPTOR.verb

    def keys(self) -> list[Key]:
        over = not self._pages or bool(self._pages[self.page].result)
        if self._asking:
            keys = self._question.asking.keys()
        elif self._at_last:
            keys = [Key("enter,space", "Done", self.closing(Exit.DONE), pinned=True)]
        else:
            label = "Next" if over else "Next round"
            keys = [Key("enter,space", label, lambda: self._turn_to(self.page + 1), pinned=True)]
        by_hand = self._asking and (self._question.asking.rolling or self._only_spoils_left())
        if not (over or by_hand):
            keys.append(Key("f", "Fight it out", self._fight_out, pinned=True))
        if self.page:
            keys.append(Key("b", "Back", lambda: self._turn_to(self.page - 1)))
        taken = {key.names for key in keys}
        return keys + self.scroll_keys() + [k for k in self.ways_out() if k.names not in taken]
