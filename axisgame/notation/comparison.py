"""Where two positions differ, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from axisgame.core.side_game import Subject
from axisgame.engine import control, placement, side_games
from axisgame.engine.terms import SCORES
from axisgame.engine.turn import PHASES
from axisgame.model import phrases
from axisgame.model.state import State

_NOTHING = "–"
_MOST_NAMED = 3  # in one clause of a sentence


def differences(first: State, second: State) -> list[tuple[Subject, str, str]]:
    """Each subject on which they differ, with what each has that the other has not."""
    one, other = _facts(first), _facts(second)

    def only(these: list[str], those: list[str]) -> str:
        return ", ".join(fact for fact in these if fact not in those) or _NOTHING

    pairs = ((key, one.get(key, []), other.get(key, [])) for key in one | other)
    return [(key, only(a, b), only(b, a)) for key, a, b in pairs if a != b]


def differing_regions(first: State, second: State) -> list[str]:
    one, other = _regions(first), _regions(second)
    return [name for name in one | other if one.get(name) != other.get(name)]


def what_changed(first: State, second: State) -> list[str]:
    """Clauses that say how the first stands beside the second: its victory, land and totals."""
    found = []
    if first.winner != second.winner:
        won = f"victory goes to the {first.winner}"
        found.append(won if first.winner else f"the {second.winner} have not won")
    for power in dict.fromkeys([first.power, *first.board.owners]):
        if told := [*_land(first, second, power), *_holdings(first, second, power)]:
            found.append(f"{power} {' and '.join(told)}")
    found += islice(_places(first, second), _MOST_NAMED - 1)
    rows = sorted(differences(first, second), key=lambda row: row[0].seat != first.power)
    return found or [f"{subject} {_instead(a, b)}" for subject, a, b in rows[:_MOST_NAMED]]


def _instead(ours: str, theirs: str) -> str:
    if ours == _NOTHING:
        return f"is without {theirs}"
    return f"shows {ours}" + f" instead of {theirs}" * (theirs != _NOTHING)


def _places(first: State, second: State) -> Iterator[str]:
    """The numbers that rules keep on the map, and units that are only somewhere else."""
    figures = control.figures(first), control.figures(second)
    ours, theirs = _forces(first), _forces(second)

    def moved(more: Counter[tuple[str, str]]) -> str:
        same = (
            (who, kind, n)
            for (who, kind), n in more.items()
            if ours[who, kind] == theirs[who, kind]
        )
        rules = first.rules
        return phrases.listed(f"{n} more {who} {phrases.noun(rules, n, k)}" for who, k, n in same)

    regions = differing_regions(first, second)
    for name in regions:
        a, b = (phrases.listed(f.text for f in each.get(name, ()) if f.badge) for each in figures)
        if a != b:
            yield f"{name} {_instead(a or _NOTHING, b or _NOTHING)}"
    for name in regions:
        if first.owners.get(name) == second.owners.get(name):
            if units := moved(_units(first, [name]) - _units(second, [name])):
                yield f"{name} has {units}"
    if units := moved(_waiting(first) - _waiting(second)):
        yield f"{first.power} has {units} still to place"


def _land(first: State, second: State, power: str) -> Iterator[str]:
    both = [name for name in first.board.regions if name in second.board.regions]
    for verb, one, other in (("holds", first, second), ("does not hold", second, first)):
        held = [name for name in both if one.owners.get(name) == power != other.owners.get(name)]
        # Land that another power holds instead is told of under that one.
        if held := [name for name in held if one is first or name not in first.owners]:
            yield f"{verb} {phrases.listed(_few(held, 'other territories'))}"


def _holdings(first: State, second: State, power: str) -> Iterator[str]:
    ours, theirs = _forces(first), _forces(second)
    units = []
    for state, word, more in ((first, "more", ours - theirs), (second, "fewer", theirs - ours)):
        kinds = ((kind, n) for (owner, kind), n in more.items() if owner == power)
        units += [f"{n} {word} {phrases.noun(state.rules, n, kind)}" for kind, n in kinds]
    has = _few(units, "other changes of units")
    if power in first.cash and power in second.cash:
        if cash := first.cash[power] - second.cash[power]:
            has.append(f"{phrases.ipcs(abs(cash))} {'more' if cash > 0 else 'less'}")
        income, usual = _income(first, power), _income(second, power)
        # Income that only follows from land won or lost goes without saying.
        if income - usual not in (0, _land_value(first, power) - _land_value(second, power)):
            has.append(f"an income of {income} instead of {usual}")
        for word, one, other in (("", first, second), ("no ", second, first)):
            more_advances = (a for a in one.tech[power] if a not in other.tech[power])
            has += [word + one.rules.advances[advance].title for advance in more_advances]
    if has:
        yield f"has {phrases.listed(has)}"


def _few(words: list[str], rest: str) -> list[str]:
    if len(words) <= _MOST_NAMED + 1:
        return words
    return [*words[:_MOST_NAMED], f"{len(words) - _MOST_NAMED} {rest}"]


def _units(state: State, regions: Iterable[str]) -> Counter[tuple[str, str]]:
    return Counter((unit.owner, unit.kind) for name in regions for unit in state.at(name))


def _forces(state: State) -> Counter[tuple[str, str]]:
    return _units(state, state.units) + _waiting(state)


def _land_value(state: State, power: str) -> int:
    return sum(state.board.regions[name].value for name, o in state.owners.items() if o == power)


def _waiting(state: State) -> Counter[tuple[str, str]]:
    return Counter({(state.power, kind): n for kind, n in placement.waiting(state).items()})


def _income(state: State, power: str) -> int:
    return control.income(state, power) + sum(control.bonuses(state, power).values())


def _regions(state: State) -> dict[str, list[str]]:
    rules, figures = state.rules, control.figures(state)
    return {
        name: [
            *([f"held by {state.owners[name]}"] if name in state.owners else []),
            *(phrases.spelled(rules, [tally]) for tally in phrases.tallies(rules, state.at(name))),
            *(f"damaged {unit.kind}" for unit in state.at(name) if unit.damage),
            *(figure.text for figure in figures.get(name, ()) if figure.badge),
        ]
        for name in state.board.regions
    }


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
    facts |= {Subject(f"In {name}"): found for name, found in _regions(state).items()}
    for power in state.board.powers:
        facts[Subject("cash", power)] = [str(state.cash[power])]
        facts[Subject("income", power)] = [str(_income(state, power))]
        facts[Subject("advances", power)] = [
            rules.advances[a].title for a in sorted(state.tech[power])
        ]
    for _, score in SCORES.by_rule(state):
        facts[Subject(score.title, score.holder)] = [score.standing]
    for host in side_games.under_way(state).values():
        facts |= host.side_rules.facts(host.position(state))
    return facts
