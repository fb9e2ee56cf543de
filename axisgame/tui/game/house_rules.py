"""The rules of a game under way: seeing them, switching them, and trying one on a copy."""

from functools import partial

from axisgame.model.ruleset import RuleSet
from axisgame.notation.orders import write_change
from axisgame.tui.dialogs.base import Confirm
from axisgame.tui.game.flow import Flow
from axisgame.tui.house_rules.picker import RulePicker


def show_rules(flow: Flow) -> None:
    screen, state = flow.screen, flow.screen.session.state
    picker = RulePicker(
        state.board,
        state.rules,
        screen.host.watch_demo,
        locked=screen.session.why_rules_are_locked,
        try_out=lambda text: flow.attempt(
            lambda: screen.host.open_session(screen.session.trying(text))
        ),
    )
    screen.ask(picker, partial(_switch, flow, picker))


def _switch(flow: Flow, picker: RulePicker, rules: RuleSet) -> None:
    screen, state = flow.screen, flow.screen.session.state
    changes = [write_change(state.rules, rules)]
    if picker.opened and rules.in_force != state.rules.in_force:
        file, in_it = picker.opened
        changes = [
            *(f"-{each}" for each in state.rules.in_force),
            str(file),
            write_change(in_it, rules),
        ]
    if text := ", ".join(filter(None, changes)):
        switch = partial(flow.typed, f"rules {text}")
        if losses := screen.session.losses_under(rules):
            screen.ask(Confirm("Switch these rules off?", losses, "Switch"), lambda _: switch())
        else:
            switch()
