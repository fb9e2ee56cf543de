"""The rules of a game under way: seeing them, switching them, and trying one on a copy."""

from functools import partial

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.model.ruleset import RuleSet
from axisgame.notation.orders import change_of_rules, write_change
from axisgame.session.war_session import WarSession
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
        try_out=lambda text: flow.attempt(partial(_try_out, flow, text)),
    )
    table.ask(picker, partial(_switch, flow))


def _switch(flow: Flow, rules: RuleSet) -> None:
    table, state = flow.table, flow.table.session.state
    if text := write_change(state.rules, rules):
        switch = partial(flow.typed, f"rules {text}")
        if losses := table.session.losses_under(rules):
            table.ask(Confirm("Switch these rules off?", losses, "Switch"), lambda _: switch())
        else:
            switch()


def _try_out(flow: Flow, text: str) -> None:
    game = flow.table.session.game.trial_copy()
    if game.state.agenda:
        raise Refusal("Finish the question that is open, then try the rule.")
    before = game.state.rules.cards
    game.play(evolve(change_of_rules(game.state, text), trial=True))
    game.forget_undo()
    name = text.partition(",")[0].removeprefix("-")
    card = {**before, **game.state.rules.cards}.get(name)
    title = card.title if card else name
    game.name = f"{game.name}, trial"
    flow.table.host.open_session(WarSession(game, trial=f"no {title}" if text[0] == "-" else title))
