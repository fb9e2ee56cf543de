"""The rules of a game under way: seeing them, switching them, and trying one on a copy."""

from functools import partial

from axisgame.model.ruleset import RuleSet
from axisgame.notation.orders import write_change
from axisgame.tui.dialogs.base import Confirm
from axisgame.tui.house_rules.picker import RulePicker
from axisgame.tui.table.flow import Flow


def show_rules(flow: Flow) -> None:
    table, state = flow.table, flow.table.session.state
    picker = RulePicker(
        state.board,
        state.rules,
        table.host.watch_demo,
        locked=table.session.why_rules_are_locked,
        try_out=lambda text: flow.attempt(
            lambda: table.host.open_session(table.session.trying(text))
        ),
    )
    table.ask(picker, partial(_switch, flow, picker))


def _switch(flow: Flow, picker: RulePicker, rules: RuleSet) -> None:
    table, state = flow.table, flow.table.session.state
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
        if losses := table.session.losses_under(rules):
            table.ask(Confirm("Switch these rules off?", losses, "Switch"), lambda _: switch())
        else:
            switch()
