"""A guided first turn. The advice follows from the position, so it survives undo and detours."""

from enum import Enum, auto

from attrs import frozen

from axisgame.engine import placement
from axisgame.engine.combat import forces
from axisgame.engine.movement import airfields, moving_units
from axisgame.model import state as phases
from axisgame.model.state import State
from axisgame.notation.scenario import Scenario

POWER, TARGET, REAR, FRONT = "USSR", "Ukraine", "Russia", "Karelia"

SCENARIO = Scenario(title="First lesson", seed=1942)

STEPS = 9


class Showing(Enum):
    """The dialog, or the mode of the game screen, that a player has in front of them."""

    HAND_OVER = auto()
    PURCHASE_TABLE = auto()
    SELECTION = auto()
    GATHERING = auto()
    BATTLE_BOARD = auto()
    LANDING = auto()
    OTHER = auto()


@frozen
class Advice:
    step: int
    text: str


def advise(state: State, view: Showing) -> Advice | None:
    if state.power != POWER or state.round > 1:
        done = (
            "That was a whole turn: buy, attack, fight, regroup, place, collect. "
            "Every power's goes "
            "the same way. Play on from here if you like; ? shows the keys, and F1 the rules."
        )
        return (
            Advice(STEPS, done)
            if view is Showing.HAND_OVER and state.round == 1 and _is_next(state)
            else None
        )
    if state.phase in (phases.RESEARCH, phases.PURCHASE):
        return _buying(view)
    if state.phase == phases.COMBAT_MOVE:
        return _attacking(state, view)
    if state.phase == phases.COMBAT or view is Showing.BATTLE_BOARD:
        return _fighting(view)
    if state.phase == phases.NONCOMBAT_MOVE:
        return _regrouping(state, view)
    if placement.waiting(state):
        return Advice(
            8,
            "What you bought arrives now, at a complex (⌂). The front needs it most: "
            f"Tab to {FRONT}, Enter picks it, and Enter again places the units.",
        )
    return Advice(8, "Press n to end the turn. You then collect the value of all your territories.")


def _is_next(state: State) -> bool:
    order = list(state.board.powers)
    return order.index(state.power) == order.index(POWER) + 1


def _buying(view: Showing) -> Advice:
    if view is Showing.HAND_OVER:
        return Advice(
            1,
            "You lead the USSR, in red, with the UK and USA against Germany and Japan. Territory "
            "pays IPCs, IPCs buy units, and units take territory. Press Enter to begin.",
        )
    if view is Showing.PURCHASE_TABLE:
        return Advice(
            2,
            "First, buy. A unit hits when its die shows its Attack or Defend number or less. "
            "Infantry is cheap and defends well: type 8 to spend your 24 IPCs, then press Enter.",
        )
    return Advice(2, "Press Enter for the purchase table, or n if you have bought.")


def _attacking(state: State, view: Showing) -> Advice:
    sent = forces.attackers(state, TARGET)
    if view is Showing.SELECTION:
        return Advice(
            3,
            "Enter takes all who can attack, and their targets light up. Tab to "
            f"{TARGET}, then Enter.",
        )
    if view is Showing.GATHERING:
        return Advice(
            4,
            "This is all that can reach it. Press a to take all, watch the odds rise, then Enter.",
        )
    if not sent:
        return Advice(
            3,
            f"Now attack {TARGET}. Its label, 3i 2a 1f, means 3 infantry, 2 armor, 1 fighter. "
            "Pick the Caucasus: click it, or press j and then the letter that appears beside it.",
        )
    if len({unit.kind for unit in sent}) == 1:
        return Advice(
            4,
            f"The Odds panel says that this is not enough. With the cursor on {TARGET}, press a to "
            "see what else can reach it. (u takes back any move.)",
        )
    return Advice(4, "All attacks are ordered before any is fought. Press n to go on to combat.")


def _fighting(view: Showing) -> Advice:
    if view is Showing.BATTLE_BOARD:
        return Advice(
            5,
            "Each unit rolls a die; those in [brackets] hit. The power named after "
            "▶ chooses its losses, and "
            "the attacker may retreat after a round. Enter takes the choice shown; "
            "f fights it out.",
        )
    return Advice(5, "Press Enter to fight the battle.")


def _regrouping(state: State, view: Showing) -> Advice:
    if view is Showing.LANDING:
        return Advice(6, "Each aircraft has the safe field nearest the front. Press Enter.")
    if view is Showing.GATHERING:
        return Advice(7, "This is all that can come here. Choose some, then press Enter.")
    if airfields.stranded(state) and view is not Showing.SELECTION:
        return Advice(
            6, "Aircraft cannot stay on a battlefield. Press L for safe landings, then Enter."
        )
    if view is Showing.SELECTION:
        return Advice(7, f"Press j and the letter beside {FRONT}: all who can go there do.")
    if any(moving_units.fights(state, group) for group in moving_units.movable(state, REAR)):
        return Advice(
            7,
            f"Units that did not fight can move now. {FRONT} needs guarding: press j and the "
            f"letter beside {REAR} to pick its units. (Or n to skip.)",
        )
    return Advice(
        7, "Press e to see what can fall before your next turn, and e again to leave. Then n."
    )
