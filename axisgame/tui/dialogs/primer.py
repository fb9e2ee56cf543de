"""The rules of the game and the unit table, to read in play."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from axisgame.engine.stats import causes, stat_of
from axisgame.model.state import State
from axisgame.model.units import Stat
from axisgame.rules.edition import edition
from axisgame.rules.primer import chapters
from axisgame.tui.dialogs.base import Reader
from axisgame.tui.style.theme import GOLD, GOOD, QUIET

_STATS = (Stat.COST, Stat.MOVE, Stat.ATTACK, Stat.DEFENCE)


def primer(state: State) -> Reader:
    from rich.markdown import Markdown  # slow to import

    table = Table(
        "", "", *(stat.title() for stat in _STATS), "", box=None, header_style=QUIET, pad_edge=False
    )
    for name, kind in state.rules.kinds_to_show.items():
        asked = [(state, state.power, name, stat) for stat in _STATS]
        numbers = (
            Text(str(stat_of(*a) or "–"), GOOD if causes(*a) else "", justify="right")
            for a in asked
        )
        table.add_row(Text(kind.letter, GOLD), Text(name), *numbers, Text(kind.text, QUIET))
    advances = (
        Text.assemble((f"{a.title}: ", GOLD), a.text) for a in state.rules.advances.values()
    )
    house = (
        Text.assemble((f"{c.title}: ", GOLD), c.text) for c in state.rules.house_rules.values()
    )
    text: list[RenderableType] = []
    for heading, body in chapters(state.rules):
        text += [Text(f"\n{heading}", f"bold {GOLD}"), Markdown(body)]
    return Reader(
        f"The rules of {edition(state.board.edition).base.card.title}",
        Group(
            Text(f"The units, for {state.power}", "bold"),
            table,
            *text,
            Text("\nAdvances" * bool(state.rules.advances), "bold"),
            *advances,
            Text("\nHouse rules in force" * bool(state.rules.house_rules), "bold"),
            *house,
        ),
    )
