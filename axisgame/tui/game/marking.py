"""Marking the start and the end of a demo, which is written into a player's rule file."""

from functools import partial

from rich.text import Text

from axisgame.core.files import expanded
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.model import phrases
from axisgame.rules.catalogue import read_rule
from axisgame.storage.demo_writing import file_of, write_demo
from axisgame.storage.demos import Mark
from axisgame.tui.dialogs.base import AskName, Confirm, Menu, Reader
from axisgame.tui.game.layout import GameLayout
from axisgame.tui.widgets.keys import Key


def mark(screen: GameLayout) -> None:
    session = screen.session
    rules = session.state.rules
    own = [rules.cards[rule.id] for rule in rules.in_force.values() if rule.source]
    if not own:
        screen.refuse("A demo is written into a rule file of your own, and none is in force.")
    elif session.demo_start and session.demo_start.stands_in(session.game):
        keys = [
            Key("", f"Write into {c.title}"[:38], partial(_ask_file, screen, c.id)) for c in own
        ]
        keys.append(Key("", "Mark the start here instead", partial(_start, screen)))
        screen.ask(Menu("The demo ends here", keys), lambda key: key.press())
    else:
        _start(screen)


def _start(screen: GameLayout) -> None:
    screen.session.demo_start = Mark.of(screen.session.game)
    screen.tell("A demo starts here. Press M again at its end.")


def _ask_file(screen: GameLayout, rule_id: str) -> None:
    """A game carries its rules' text, and does not know of a file outside the rules' folder."""
    if name := screen.session.rule_files.get(rule_id) or file_of(rule_id):
        _write(screen, name)
        return

    def accept(text: str) -> str:
        try:
            if (found := read_rule(expanded(text.strip())).id) != rule_id:
                return f"That file is of {found}."
        except BadFile as error:
            return str(error)
        screen.session.rule_files[rule_id] = text.strip()
        return ""

    dialog = AskName("The rule's file", f"Where is the file of {rule_id}?", "", accept, "Write")
    screen.ask(dialog, lambda _: _ask_file(screen, rule_id))


def _write(screen: GameLayout, name: str, replace: bool = False) -> None:
    session, path = screen.session, expanded(name)
    assert session.demo_start
    try:
        if read_rule(path).file.demo and not replace:
            warning = f"{path.name} has a demo already. Its steps and captions would be lost."
            confirm = Confirm("Replace the demo?", [warning], "Replace")
            screen.ask(confirm, lambda _: _write(screen, name, replace=True))
            return
        demo = write_demo(session.game, session.demo_start, path, replace)
    except BadFile as error:
        screen.app.push_screen(Reader("The demo was not written", Text(printable(str(error)))))
    else:
        session.demo_start = None
        steps = phrases.amount(len(demo.steps), "step")
        screen.tell(f"Wrote a demo of {steps} into {path.name}. It begins: {demo.intro}")
