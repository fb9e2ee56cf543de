"""The catalogue of house rules: search, ticks, parameters, and each rule's card."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from attrs import frozen
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Input, Static

from axisgame.core.files import expanded, saves_folder
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.model import phrases
from axisgame.model.board import Board
from axisgame.model.cards import Card, InForce, Setting
from axisgame.model.names import plain
from axisgame.model.ruleset import RuleSet
from axisgame.notation import cards
from axisgame.notation.scenario import DEFAULT_MAP
from axisgame.rules import selection_file
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules, own_fault
from axisgame.rules.selection import Selection, listed
from axisgame.rules.selection_file import SelectionFile
from axisgame.session.show import Show
from axisgame.storage import sharing
from axisgame.storage.maps import drawing_of, shipped_map
from axisgame.storage.opening import board_for, chosen_board, why_not
from axisgame.tui.dialogs.base import AskName, Dialog
from axisgame.tui.style.theme import BAD, GOLD, GOOD, QUIET, lines
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


@frozen
class _Line:
    """A line of the list: a kept choice, a pack, a rule or one of its parameters."""

    saved: SelectionFile | None = None
    pack: str = ""
    card: Card | None = None
    parameter: str = ""


class RulePicker(Dialog[RuleSet | None]):
    """Closes with the rules ticked. While `locked` gives a reason, ticks cannot change."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    RulePicker > #frame { width: 116; height: 36; }
    RulePicker Horizontal { height: 1fr; }
    RulePicker #list { width: 42%; margin-right: 2; }
    RulePicker Rows { height: 1fr; }
    RulePicker #card { width: 1fr; height: 1fr; max-height: 100%; }
    RulePicker.-narrow KeyBar { height: 2; margin-top: 0; }
    """

    def __init__(
        self,
        board: Board,
        rules: RuleSet,
        watch: Callable[[Show], None],
        *,
        browsing: bool = False,
        locked: str = "",
        try_out: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__("Demonstrations" if browsing else "House rules")
        self._board, self._rules, self._start = board, rules, rules
        self._watch, self._browsing, self._locked, self._try_out = watch, browsing, locked, try_out
        self._catalogue = Catalogue(rules.in_force.values())
        self._search = Input(placeholder="/ to search", max_length=40)
        self._rows, self._card, self._notice = Rows(wrap=False), Static(), Static()
        self._lines: list[_Line] = []
        # A file with rules that an order cannot name by their ids, and what it came to.
        self.opened: tuple[Path, RuleSet] | None = None

    def body(self) -> ComposeResult:
        listing = Vertical(self._search, self._rows, id="list")
        yield Horizontal(listing, VerticalScroll(self._card, id="card", can_focus=False))
        yield self._notice

    def on_mount(self) -> None:
        self._rows.on_highlight = self._describe
        self._rows.on_choose = self._clicked
        self._rows.on_change = self._set_parameter
        self._list()
        lines_ = enumerate(self._lines)
        cards_ = [i for i, line in lines_ if line.card and not self._misfit(line.card.id)]
        ticked = [i for i in cards_ if self._is_on(self._lines[i])]
        self._rows.move((ticked or cards_)[0])
        self._say("\n".join(self._catalogue.faults), BAD)

    def on_input_changed(self) -> None:
        self._rows.index = 0
        self._list()
        self._rows.move(next((i for i, line in enumerate(self._lines) if line.card), 0))

    @property
    def _line(self) -> _Line:
        return self._lines[self._rows.index] if self._lines else _Line()

    def _is_on(self, line: _Line) -> bool:
        ids = [line.card.id] if line.card else self._fitting(line.pack)
        return bool(ids) and all(each in self._rules.house_rules for each in ids)

    def _misfit(self, rule_id: str) -> str:
        """A demonstration brings its own map."""
        if self._browsing or rule_id in self._rules.house_rules:
            return ""
        return why_not(self._catalogue[rule_id], self._board, self._catalogue)

    def _fitting(self, pack: str) -> list[str]:
        return [each for each in self._catalogue.pack(pack) if not self._misfit(each)]

    def _list(self) -> None:
        wanted = plain(self._search.value).split()
        found = [
            rule.card
            for rule in self._catalogue.rules()
            if all(w in plain(f"{rule.id} {rule.card.title} {rule.card.text}") for w in wanted)
        ]
        choices = [] if self._browsing else selection_file.saved_selections()
        self._lines = [
            _Line(saved=k) for k in choices if all(w in plain(k.choice.name) for w in wanted)
        ]
        for pack in dict.fromkeys(card.pack for card in found):
            self._lines.append(_Line(pack=pack))
            for card in (card for card in found if card.pack == pack):
                self._lines.append(_Line(card=card))
                if card.id in self._rules.house_rules:
                    self._lines += [_Line(card=card, parameter=name) for name in card.parameters]
        counts = [int(self._value(line)) if line.parameter else 0 for line in self._lines]
        self._rows.show([self._row(line) for line in self._lines], counts, self._rows.index)
        self._describe()

    def _value(self, line: _Line) -> Setting:
        assert line.card is not None
        return self._rules.in_force[line.card.id].settings[line.parameter]

    def _row(self, line: _Line) -> Row:
        if line.saved:
            return Row(Text(f"★ {line.saved.choice.name}", GOLD))
        if line.card and line.parameter:
            value = self._value(line)
            if isinstance(value, bool):
                return Row(Text(f"{line.parameter}: {cards.setting(value)}"), 1, of=False)
            return Row(Text(line.parameter), line.card.parameters[line.parameter].most, of=False)
        tickable = not self._browsing and (line.card or self._catalogue.is_whole_pack(line.pack))
        tick = ("[x] " if self._is_on(line) else "[ ] ") if tickable else ""
        if line.card and self._misfit(line.card.id):
            return Row(Text(f"   –  {line.card.title}", QUIET))
        if line.card:
            return Row(Text(f"  {tick}{line.card.title}", GOOD if self._is_on(line) else ""))
        return Row(Text(f"{tick}{line.pack}", f"bold {GOLD}"))

    def _describe(self) -> None:
        line = self._line
        if card := line.card:
            chosen = self._rules.in_force.get(card.id, InForce(card.id))
            text = [Text.assemble((card.title, f"bold {GOLD}"), (f"  {card.id}", QUIET)), Text()]
            if why := self._misfit(card.id):
                text += [Text(printable(f"Not for {self._board.title}. {why}"), BAD), Text()]
            text += [Text(card.text), Text()]
            if fault := own_fault(self._catalogue[card.id], self._board, self._catalogue):
                text += [Text(printable(fault), BAD), Text()]
            facts = cards.facts(card, self._catalogue, chosen.settings)
            for head, group in groupby(facts, key=lambda fact: fact[0]):
                told = [fact for _, fact in group]
                listing = "".join(f"\n- {fact}" for fact in told) if told[1:] else f" {told[0]}"
                text.append(Text.assemble((f"{head}:", GOLD), listing))
        elif line.saved:
            choice = line.saved.choice
            text = [Text(choice.name, f"bold {GOLD}"), Text(), *map(Text, choice.rules)]
        elif line.pack:
            whole = self._catalogue.is_whole_pack(line.pack)
            note = (
                "Tick the pack for all its rules that fit."
                if whole
                else "These are chosen one by one."
            )
            titles = (self._catalogue[each].card.title for each in self._catalogue.pack(line.pack))
            text = [Text(line.pack, f"bold {GOLD}"), Text(), Text(note), Text()]
            text.append(Text(f"{phrases.listed(titles)}.", QUIET))
        else:
            text = [Text("No rule has those words.", QUIET)]
        self._card.update(lines(text))
        self.query_one("#card").scroll_home(animate=False)
        self.show_keys()

    def _say(self, text: str, style: str = "") -> None:
        heading = "In force" if self._try_out else "Ticked"
        ticked = f"{heading}: {cards.summary(self._rules, self._catalogue) or 'no house rule'}."
        self._notice.update(
            Text(printable(text, "\n"), style)
            if text
            else Text(ticked * (not self._browsing), QUIET)
        )

    def _compiled(self, wanted: Selection, catalogue: Catalogue, board: Board) -> RuleSet:
        if self._locked:
            raise BadFile(f"{self._locked} Press t to try a rule on a copy of the game.")
        # A game that is under way keeps its board.
        board = self._board if self._try_out else board_for(board, wanted, catalogue)
        return compile_rules(board, wanted, catalogue)

    def _board_under(self, found: SelectionFile | None) -> Board:
        """A file's own map takes the place of whichever has been chosen."""
        return shipped_map(DEFAULT_MAP) if found and found.choice.map else self._board

    def _take(self, file: Path) -> str:
        """Tick just the rules of a file, or say why not."""
        catalogue = Catalogue(self._start.in_force.values() if self._try_out else ())
        try:
            found = selection_file.in_file(file)
            rules = self._compiled(Selection((str(file),)), catalogue, self._board_under(found))
            drawing_of(rules.board)
        except BadFile as error:
            return printable(error.reason.brief)
        self._rules, self._catalogue = rules, catalogue
        self.opened = (file, self._rules) if not found or found.choice.own_rules else None
        if not self._try_out:
            self._board = chosen_board(self._rules)
        self._say("")
        self._list()
        return ""

    def _choose(self, rules: Sequence[str], settings: Sequence[str] = ()) -> None:
        before = self._rules
        try:
            wanted = Selection.of(before.in_force.values()).changed(rules, settings)
            self._rules = self._compiled(wanted, self._catalogue, self._board)
        except BadFile as error:
            self._say(error.reason.brief, BAD)
        else:
            named = {rule.removeprefix("-") for rule in rules}
            either = {**before.house_rules, **self._rules.house_rules}
            swept = [
                either[each] for each in before.house_rules.keys() ^ self._rules.house_rules.keys()
            ]
            also = sorted(c.title for c in swept if not named & {c.id, c.pack})
            added = len(self._rules.house_rules) > len(before.house_rules)
            why = "It needs {}, now on too." if added else "Also off, since they need it: {}."
            self._say(why.format(phrases.listed(also)) if also else "", GOOD)
        self._list()

    def _tick(self) -> None:
        line = self._line
        if line.saved:
            self._say(self._take(line.saved.path), BAD)
        elif line.parameter:
            self._rows.step(-1 if self._value(line) is True else 1)
        elif name := line.card.id if line.card else line.pack:
            if self._is_on(line):
                self._choose([f"-{name}"])
            elif line.card or not (fitting := self._fitting(name)):
                self._choose([name])
            else:
                unfit = [each for each in self._catalogue.pack(name) if each not in fitting]
                self._choose([name, *(f"-{each}" for each in unfit)])

    def _hop(self, by: int) -> None:
        """To the heading of the next pack, or of the one before."""
        here, size = self._rows.index, len(self._lines)
        steps = (step * by for step in range(1, size + 1))
        self._rows.move(next((s for s in steps if self._lines[(here + s) % size].pack), 0))

    def _clicked(self) -> None:
        if not self._browsing:
            self._tick()

    def _set_parameter(self) -> None:
        line, count = self._line, self._rows.counts[self._rows.index]
        assert line.card is not None
        value = bool(count) if isinstance(self._value(line), bool) else count
        self._choose([], [f"{line.card.id}.{line.parameter}={value}"])

    def _demo(self) -> None:
        if card := self._line.card:
            try:
                ticked = Selection.of(self._rules.in_force.values())
                _, settings = listed(ticked, self._catalogue)
                self._watch(Show([card.id], self._catalogue, settings))
            except BadFile as error:
                self._say(str(error), BAD)

    def _weigh(self) -> None:
        # The computer players are slow to import, and most visits need none.
        from axisgame.tui.balance import asking, question

        line = self._line
        if name := line.card.id if line.card else line.pack:
            try:
                board, catalogue = self._board, self._catalogue
                if self._browsing and line.card:
                    board = question.board_to_try(catalogue[name], board, catalogue)
                plan = question.plan_for(board, self._rules, name, catalogue)
            except BadFile as error:
                self._say(error.reason.brief, BAD)
            else:
                title = line.card.title if line.card else name
                self.app.push_screen(asking.BalanceQuestion(title, plan, self._catalogue))

    def _try(self) -> None:
        line = self._line
        if self._try_out and (name := line.card.id if line.card else line.pack):
            chosen = self._rules.in_force.get(name, InForce(name))
            settings = "".join(f", {name}.{key}={value}" for key, value in chosen.settings.items())
            self.close(None)
            self._try_out(f"-{name}" if name in self._start.house_rules else name + settings)

    def _keep(self) -> None:
        warned: list[str] = []

        def keep(text: str) -> str:
            if not plain(name := printable(text).strip()[:40]):
                return "Give the choice a name."
            if selection_file.path_for(name).exists() and warned != [name]:
                warned[:] = [name]
                return f"{name} is kept already. Save again to replace it."
            try:
                selection_file.save_selection(name, self._rules.in_force.values())
            except BadFile as error:
                return str(error)
            return ""

        note = "It will head this list, and --rules takes its name."
        self.ask(AskName("Keep this choice", note, "", keep), lambda _: self._list())

    def _open(self) -> None:
        def take(text: str) -> str:
            named = text.strip().casefold().endswith(".toml")
            return (
                self._take(expanded(text.strip()))
                if named
                else "Give the path of a file that ends in .toml."
            )

        note = "The path of a shared file. Its rules take the place of those ticked."
        self.ask(AskName("Open a shared file", note, "", take, "Open"), lambda _: None)

    def _share(self) -> None:
        """The kept choice under the cursor, or else what is ticked."""
        found = self._line.saved

        def write(text: str) -> str:
            if not plain(name := printable(text).strip()[:40]):
                return "Give the choice a name."
            try:
                rules, catalogue = self._rules, Catalogue()
                if found:
                    wanted = Selection((str(found.path),))
                    rules = compile_rules(
                        board_for(self._board_under(found), wanted, catalogue), wanted, catalogue
                    )
                self._say(f"Wrote {sharing.share_in(saves_folder(), name, rules)}", GOOD)
            except BadFile as error:
                return printable(str(error))
            return ""

        note = "One file with these rules, their settings, and your own rules and map inside."
        name = found.choice.name if found else ""
        self.ask(AskName("Share under a name", note, name, write, "Write"), lambda _: None)

    def _searching(self, on: bool) -> None:
        self.set_focus(self._search if on else None)
        self.show_keys()

    def keys(self) -> list[Key]:
        if self.focused is self._search:
            return [
                Key("enter,escape,tab", "To the list", lambda: self._searching(False)),
                *self._rows.keys()[:2],
            ]
        card, panel = self._line.card, self.query_one("#card")
        keys = [
            *self._rows.keys(),
            Key("d" + ",enter" * self._browsing, "Watch the demo" * bool(card), self._demo, True),
            Key("b", "Is it fair?" * bool(card or self._line.pack), self._weigh, pinned=True),
        ]
        if not self._browsing:
            keys.append(Key("enter,space", "Tick" * (not self._locked), self._tick, pinned=True))
        if self._try_out and card and not self.opened:
            label = "Try without it" if card.id in self._start.house_rules else "Try it here"
            keys.append(Key("t", label, self._try))
        if self._rules.house_rules:
            keys.append(Key("k", "Keep as…", self._keep))
        if self._rules.house_rules or self._line.saved:
            keys.append(Key("s", "Share…", self._share))
        if not (self._browsing or self._locked):
            keys.append(Key("o", "Open…", self._open))
        return [
            *keys,
            Key("tab", "Next pack", lambda: self._hop(1)),
            Key("shift+tab", "", lambda: self._hop(-1)),
            Key("slash", "Search", lambda: self._searching(True)),
            Key("pagedown", "More of the card" * (panel.max_scroll_y > 0), panel.scroll_page_down),
            Key("pageup", "", panel.scroll_page_up),
            Key("escape", "Done", self.closing(self._rules), pinned=True),
        ]
