"""Aids to a player's judgement: the enemy's reach, the calculator, safe landings."""

from typing import TYPE_CHECKING

from rich.text import Text

from axisgame.engine import control
from axisgame.engine.combat import battles
from axisgame.engine.movement import airfields, homing, muster, reach
from axisgame.model import words
from axisgame.model.state import Battle
from axisgame.model.units import Domain
from axisgame.tui.dialogs.base import Confirm, Reader
from axisgame.tui.live_odds import odds_or_none
from axisgame.tui.looks import QUIET, chip, lines
from axisgame.tui.odds.text import sentence

if TYPE_CHECKING:
    from axisgame.tui.table.screen import TableScreen


def show_threats(table: "TableScreen") -> None:
    state, region = table.sitting.state, table.map.cursor
    ours = muster.garrison(state, region)
    defended = not all(control.is_installation(state, unit) for unit in ours)
    before = ", before any losses" * control.is_hostile(state, state.power, region)
    held = words.force(state.rules, ours, state.power) or "no units"
    text = [Text(f"If the {state.side(state.power)} hold it with {held}{before}:"), Text()]
    for turn in (threats := muster.threats(state, region)):
        units = battles.attacking_force(turn, Battle(region))
        force = words.force(state.rules, units, turn.power)
        takes = state.board.is_sea(region) or any(
            state.kind(u).domain is Domain.LAND for u in units
        )
        unopposed = "Nothing would oppose it." if takes else "With no land unit it cannot take it."
        text.append(Text.assemble(chip(state.board, turn.power), f" can bring {force}."))
        odds = odds_or_none(turn, region) if defended else None
        text += [sentence(odds) if odds else Text(unopposed, QUIET), Text()]
    note = "with the units and advances that it has now"
    text.append(
        Text(
            f"Each power is reckoned alone, {note}." if threats else "No enemy can reach it.", QUIET
        )
    )
    table.app.push_screen(Reader(f"What the enemy can bring against {region}", lines(text)))


def open_calculator(table: "TableScreen") -> None:
    from axisgame.tui.odds.calculator import Calculator  # with its charts, slow to import

    table.app.push_screen(Calculator(table.mode.preview(), table.map.cursor))


def land_all(table: "TableScreen") -> None:
    state = after = table.sitting.state
    if not (orders := homing.landings(state)):
        table.refuse("None of the aircraft still aloft can reach a landing.")
        return
    flights: dict[tuple[str, str, str], int] = {}
    for order in orders:
        after = reach.after(after, order)
        key = order.picks[0].kind, order.route[0], order.route[-1]
        flights[key] = flights.get(key, 0) + 1
    plan = [
        f"{words.counted(state.rules, count, kind)}: {origin} → {end}"
        + " (the enemy is stronger there)" * (homing.danger(after, end) > 0)
        for (kind, origin, end), count in flights.items()
    ]
    dialog = Confirm("Land all aircraft?", plan + airfields.warnings(after), "Land them")
    table.ask(dialog, lambda _: table.flow.play_all(orders))
