"""The cards that a rule file adds to a deck."""

from axisgame.core.refusal import Refusal
from axisgame.model import names
from axisgame.model.cards import EventCard
from axisgame.model.phrases import flowed
from axisgame.model.picks import read_force
from axisgame.rules.language.context import Context
from axisgame.rules.language.file import EventTable

_MOST = 99


def event_card(context: Context, name: str, table: EventTable) -> EventCard:
    board = context.board
    with context.at(f"events.{name}"):
        with context.at("side"):
            side = names.one_of(table.side, board.sides, "side")
        with context.at("units"):
            read_force(board, context.rules, table.units, next(iter(board.powers)))
        context.check_name(name)
        if not all(
            0 <= n <= _MOST for n in (table.cash, table.research, *table.enemy_cash.values())
        ):
            raise Refusal(f"a card's numbers are from 0 to {_MOST}.")
        with context.at("enemy_cash"):
            losses = {
                p: n for who, n in table.enemy_cash.items() for p in context.named_powers((who,))
            }
        with context.at("powers"):
            powers = context.named_powers(table.powers)
            if strangers := [p for p in powers if board.powers[p].side != side]:
                raise Refusal(f"only the {side} draw this card, so {strangers[0]} cannot play it.")
    title, text = flowed(table.title)[:60], flowed(table.text)
    return EventCard(
        name, title, text, side, powers, table.cash, losses, table.units, table.research
    )
