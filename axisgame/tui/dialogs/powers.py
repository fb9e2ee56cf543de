"""How the powers stand: their money, their units by kind, and which way these are going."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from axisgame.model import phrases
from axisgame.session.war_session import WarSession
from axisgame.storage.history.past import Past
from axisgame.storage.history.totals import round_totals
from axisgame.tui.dialogs.base import Reader
from axisgame.tui.dialogs.in_force import card
from axisgame.tui.style.theme import BAD, GOOD, QUIET, Wrapped, chip, glued, lines
from axisgame.tui.text import reports

_BARS = "▁▂▃▄▅▆▇"
_ROUNDS = 8  # that a trend's bars go back


def _trend(values: Sequence[int], before: int) -> tuple[Text, Text]:
    """The latest figure with its change, and a bar for each round."""
    shown, change = values[-_ROUNDS:], values[-1] - before
    bars = (_BARS[(len(_BARS) - 1) * value // max(1, *shown)] for value in shown if shown[1:])
    sign = Text(
        f"{'▲' if change > 0 else '▼'}{abs(change)}" * bool(change), GOOD if change > 0 else BAD
    )
    return Text(str(values[-1])), Text.assemble(("".join(bars), QUIET), " ", sign)


def powers_dialog(session: WarSession) -> Reader:
    game, view, past = session.game, session.view, round_totals(Past(session.game))
    state = view.state
    board, kinds = state.board, state.rules.kinds_to_show
    earlier = next((f for f in reversed(past) if f.played <= past[-1].played - 1), past[0])
    counts = Counter((unit.owner, unit.kind) for stack in state.units.values() for unit in stack)
    present = [kind for kind in kinds if any(counts[power, kind] for power in board.powers)]
    money, forces = (Table(box=None, header_style=QUIET, pad_edge=False) for _ in range(2))
    for heading in "", "Cash", "Income", "", "Army value", "":
        money.add_column(heading, justify="right" if heading else "left", no_wrap=True)
    for heading in "", *(kinds[kind].letter for kind in present):
        forces.add_column(Text(heading), justify="right" if heading else "left")
    notes, rules = [], {}
    for power in board.powers:
        name = chip(board, power, power.ljust(max(map(len, board.powers))))
        money.add_row(
            name,
            str(state.cash[power]),
            *_trend([each.income[power] for each in past], earlier.income[power]),
            *_trend([each.army[power] for each in past], earlier.army[power]),
        )
        forces.add_row(name, *(str(counts[power, kind] or "·") for kind in present))
        told = [state.rules.advances[advance].title for advance in state.tech[power]]
        if held := state.researchers.get(power):
            told.append(phrases.amount(held, "researcher"))
        economy = view.economy(power)
        told += ["capital lost"] * (not economy.holds_capital)
        for rule, bonus in economy.bonuses.items():
            told.append(f"income {bonus:+} from {state.rules.cards[rule].title}")
            rules[rule] = card(state.rules, rule)
        if told or game.player(power) != power:
            notes.append(Text(game.player(power) + f": {phrases.listed(told)}." * bool(told)))
    legend = "  ".join(glued(f"{kinds[kind].letter} {kind}") for kind in present)
    method = "Army value is printed cost, less guns and complexes. ▲ and ▼ are since a round ago."
    parts = (
        money,
        Text(method, QUIET),
        reports.goals(game, terms=True),
        Text(),
        forces,
        Wrapped(Text(legend, QUIET)),
        Text(),
    )
    return Reader("The powers", Group(*parts, lines([*notes, *rules.values()])))
