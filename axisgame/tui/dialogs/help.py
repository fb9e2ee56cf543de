"""The keys, the map's signs and the typed orders."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from axisgame.engine import control
from axisgame.engine.answers import answers
from axisgame.model.state import State
from axisgame.model.units import Trait
from axisgame.notation.orders import forms
from axisgame.tui.dialogs.base import Reader
from axisgame.tui.style.theme import GOLD, Wrapped, glued

_KEYS = {
    "The map": (
        ("arrows, click", "Move the cursor."),
        ("j", "Jump: type the letters beside a region to pick it; in capitals, only to look."),
        ("g", "Go to a region by typing a few letters of its name."),
        ("w, W", "The next theatre; the one before."),
        ("+ -, wheel", "Zoom in and out. z shows the whole world, and goes back."),
        ("[ ] { }, drag", "Pan west, east, north and south; so does shift with an arrow."),
        ("i", "All about the region under the cursor, with any rule that marks it."),
    ),
    "Moving": (
        ("enter", "Pick the region, then its units, then their destination."),
        ("tab", "Next stack that can move; with units selected, next destination."),
        ("↑ ↓ ← →", "Choose a row and its count. Digits type one; space takes the row."),
        ("a", "In a list: all the units; once more for the guns too."),
        ("r, v", "Another route; go via the cursor, as for a blitz there and back."),
        ("t", "Another task at the target, such as a raid instead of an attack."),
        ("a", "On the map: attack here, or bring units here, with anything in reach."),
        ("L", "After combat: land all aircraft, from a list that you can change."),
        ("b", "In combat movement: change the purchase, and keep the moves."),
        ("e, c", "What can fall before your next turn; the odds calculator."),
        ("m", "Take back any one of the moves made."),
        ("", "To ship troops, pick them and point at the far shore: they board, sail and land."),
    ),
    "Battles": (
        ("enter", "Take the choice that is filled in, or go on."),
        ("f", "Fight it out: both sides lose their cheapest units."),
    ),
    "The computer": (
        ("C", "Seats: give any power to the computer, or take it back."),
        ("s", "Suggest a purchase, moves or placements, to accept or dismiss."),
        ("space, .", "In its turn: pause or go on; one step."),
        ("+, -", "Faster; slower."),
        ("n, N", "Skip to the end of its turn; to the next thing that a human must decide."),
    ),
    "Under some house rules": (
        ("x", "The orders that they add, when there is one to give."),
        ("v", "With no units selected: what they show on the map, such as lines and their prices."),
        ("k", "Your side's cards, once the other side has looked away."),
        ("B", "A side game's board, such as the bomb programme."),
        ("f", "After combat: fight an attack that a second move has begun."),
        ("", "To fly troops, pick them together with the aircraft that carries them."),
    ),
    "At any time": (
        ("n", "End the phase."),
        ("u, U", "Undo and redo, as far back as the last die roll or order of the computer."),
        ("l, p", "The whole log; the powers' money, units and advances."),
        ("h, R", "The house rules, to read, switch, watch or try; those in force, a line each."),
        ("O", "Write a sheet of this game's rules, to print for the cardboard game."),
        ("P", "Take back the whole phase."),
        ("H", "The history: replay on the map, charts, luck, and branching a new game."),
        ("M", "Mark the start, then the end, of a demo for a rule of your own."),
        ("S, D, E", "Standing orders of losses; real dice; the referee."),
        ("F1, T", "The rules and the unit table; the light or dark theme."),
        ("; or ctrl+p", "Find any command or region by typing."),
        (":", "Type an order. Tab completes a name, and ↑ brings back earlier orders."),
        ("ctrl+s", "Save under a name. The game is also autosaved after every order."),
        ("esc", "Step back, or open the menu. Every key in the footer can be clicked."),
        ("Q or ctrl+q", "Quit."),
    ),
}


def section(heading: str, rows: Iterable[tuple[str, str]]) -> RenderableType:
    table = Table.grid(padding=(0, 1))
    table.add_column(style=GOLD, width=14)
    table.add_column()
    for key, meaning in rows:
        table.add_row(Text(f" {key}"), Wrapped(Text(meaning)))
    return Group(Text(heading, "bold"), table, Text())


def help_dialog(state: State) -> Reader:
    letters = "  ".join(
        glued(f"{k.letter} {name}")
        for name, k in state.rules.kinds_to_show.items()
        if Trait.PRODUCES not in k.traits
    )
    signs = [("12i 2a", letters), ("(2i)", "Cargo aboard ships."), ("★ ⌂", "A capital; a complex.")]
    cities = any(region.city for region in state.board.regions.values())
    closed = any(control.is_impassable(state, name) for name in state.board.neutrals)
    signs += [("◆", "A victory city that is not a capital.")] * cities
    signs += [("╲ ╲", "Impassable land.")] * closed
    orders = (
        *((verb, form) for verb, form in forms(state).items()),
        ("in battle", ", ".join(answers(state))),
    )
    sections = {**_KEYS, "Signs on the map": signs, "Typed orders": orders}
    return Reader("Help", Group(*(section(*each) for each in sections.items())))
