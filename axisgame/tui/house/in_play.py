"""The rules of a game under way: seeing them, switching them, and trying one on a copy."""

from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.engine import switching
from axisgame.model.ruleset import RuleSet
from axisgame.notation.orders import change_of_rules, write_change
from axisgame.tui.dialogs.base import Confirm
from axisgame.tui.house.picker import RulePicker
from axisgame.tui.sitting import Sitting

if TYPE_CHECKING:
    from axisgame.tui.table.screen import TableScreen


def show_rules(table: "TableScreen") -> None:
    state = table.sitting.state
    picker = RulePicker(
        state.board,
        state.rules,
        table.host.watch_demo,
        locked=switching.timing_fault(state) or "",
        try_out=lambda text: table.flow.attempt(partial(_try_out, table, text)),
    )
    table.ask(picker, partial(_switch, table))


def _switch(table: "TableScreen", rules: RuleSet) -> None:
    state = table.sitting.state
    if text := write_change(state.rules, rules):
        switch = partial(table.flow.typed, f"rules {text}")
        if losses := switching.losses(state, rules):
            table.ask(Confirm("Switch these rules off?", losses, "Switch"), lambda _: switch())
        else:
            switch()


def _try_out(table: "TableScreen", text: str) -> None:
    game = table.sitting.game.fork()
    if game.state.agenda:
        raise Refusal("Finish the question that is open, then try the rule.")
    before = game.state.rules.cards
    game.play(evolve(change_of_rules(game.state, text), trial=True))
    game.forget_undo()
    name = text.partition(",")[0].removeprefix("-")
    card = {**before, **game.state.rules.cards}.get(name)
    title = card.title if card else name
    game.name = f"{game.name}, trial"
    table.host.sit(Sitting(game, trial=f"no {title}" if text[0] == "-" else title))
