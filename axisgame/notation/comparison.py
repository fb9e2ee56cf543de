"""Where two positions differ, in a player's words."""

from axisgame.engine import control, placement
from axisgame.engine.turn import PHASES
from axisgame.model import words
from axisgame.model.state import State


def differences(first: State, second: State) -> list[tuple[str, str, str]]:
    """Each subject on which they differ, with what each says of it."""
    one, other = _facts(first), _facts(second)
    return [(key, one[key], other[key]) for key in one if one[key] != other[key]]


def _facts(state: State) -> dict[str, str]:
    rules, phase = state.rules, PHASES[state.phase].title.lower()
    facts = {
        "The game": f"Won by the {state.winner}"
        if state.winner
        else f"Goes on: {state.power}'s {phase}",
        "To place": ", ".join(
            words.counted(rules, n, k) for k, n in placement.waiting(state).items()
        )
        or "nothing",
    }
    for name in state.board.regions:
        owner = state.owners.get(name, "")
        parts = [words.force(rules, state.at(name), owner) or "no units"]
        parts += [f"{f.key.replace('_', ' ')} {f.value}" for f in control.figures(state, name)]
        facts[f"In {name}"] = f"{f'{owner}: ' if owner else ''}{'; '.join(parts)}"
    for power in state.board.powers:
        income = control.income(state, power) + sum(control.bonuses(state, power).values())
        advances = (rules.advances[name].title for name in sorted(state.tech[power]))
        facts[f"{power} cash"] = str(state.cash[power])
        facts[f"{power} income"] = str(income)
        facts[f"{power} advances"] = ", ".join(advances) or "none"
    return facts
