"""Where two positions differ, in a player's words."""

from axisgame.core.sidegame import Subject
from axisgame.engine import control, placement, side_games
from axisgame.engine.turn import PHASES
from axisgame.model import phrases
from axisgame.model.state import State


def differences(first: State, second: State) -> list[tuple[Subject, str, str]]:
    """Each subject on which they differ, with what each has that the other has not."""
    one, other = _facts(first), _facts(second)

    def only(these: list[str], those: list[str]) -> str:
        return ", ".join(fact for fact in these if fact not in those) or "–"

    pairs = ((key, one.get(key, []), other.get(key, [])) for key in one | other)
    return [(key, only(a, b), only(b, a)) for key, a, b in pairs if a != b]


def _facts(state: State) -> dict[Subject, list[str]]:
    rules, going = state.rules, f"{state.power}'s {PHASES[state.phase].title.lower()}"
    facts = {
        Subject("The game"): [
            f"won by the {state.winner}" if state.winner else f"goes on: {going}"
        ],
        Subject("To place"): [
            phrases.counted(rules, n, k) for k, n in placement.waiting(state).items()
        ],
    }
    figures = control.figures(state)
    for name in state.board.regions:
        facts[Subject(f"In {name}")] = [
            *([f"held by {state.owners[name]}"] if name in state.owners else []),
            *(phrases.spelled(rules, [tally]) for tally in phrases.tallies(rules, state.at(name))),
            *(f"damaged {unit.kind}" for unit in state.at(name) if unit.damage),
            *(figure.text for figure in figures.get(name, ()) if figure.badge),
        ]
    for power in state.board.powers:
        income = control.income(state, power) + sum(control.bonuses(state, power).values())
        facts[Subject("cash", power)] = [str(state.cash[power])]
        facts[Subject("income", power)] = [str(income)]
        facts[Subject("advances", power)] = [
            rules.advances[a].title for a in sorted(state.tech[power])
        ]
    for host in side_games.under_way(state).values():
        facts |= host.side_rules.facts(host.position(state))
    return facts
