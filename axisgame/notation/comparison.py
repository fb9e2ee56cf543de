"""Where two positions differ, in a player's words."""

from axisgame.engine import control, placement
from axisgame.engine.turn import PHASES
from axisgame.model import words
from axisgame.model.state import State


def differences(first: State, second: State) -> list[tuple[str, str, str]]:
    """Each subject on which they differ, with what each has that the other has not."""
    one, other = _facts(first), _facts(second)

    def only(these: list[str], those: list[str]) -> str:
        return ", ".join(fact for fact in these if fact not in those) or "–"

    differing = (key for key in one if one[key] != other[key])
    return [(key, only(one[key], other[key]), only(other[key], one[key])) for key in differing]


def _facts(state: State) -> dict[str, list[str]]:
    rules, going = state.rules, f"{state.power}'s {PHASES[state.phase].title.lower()}"
    facts = {
        "The game": [f"won by the {state.winner}" if state.winner else f"goes on: {going}"],
        "To place": [words.counted(rules, n, k) for k, n in placement.waiting(state).items()],
    }
    for name in state.board.regions:
        facts[f"In {name}"] = [
            *([f"held by {state.owners[name]}"] if name in state.owners else []),
            *(words.spelled(rules, [tally]) for tally in words.tallies(rules, state.at(name))),
            *(f"{f.key.replace('_', ' ')} {f.value}" for f in control.figures(state, name)),
        ]
    for power in state.board.powers:
        income = control.income(state, power) + sum(control.bonuses(state, power).values())
        facts[f"{power} cash"] = [str(state.cash[power])]
        facts[f"{power} income"] = [str(income)]
        facts[f"{power} advances"] = [rules.advances[a].title for a in sorted(state.tech[power])]
    return facts
