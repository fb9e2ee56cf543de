"""A position written out, for programs and for people."""

from typing import Any

from attrs import asdict

from axisgame.core.agenda import Decision
from axisgame.core.side_game import SideGameRules, SidePosition
from axisgame.engine import control, displays, minors, placement, side_games
from axisgame.engine.apply import decision
from axisgame.engine.terms import SCORES
from axisgame.engine.turn import PHASES
from axisgame.engine.view import SeatView
from axisgame.model import phrases
from axisgame.model.displays import Figure
from axisgame.model.state import State

# Figures that a reader of the position may count on, whatever the rules.
_ALWAYS = {"damage": 0, "permanent_damage": 0}


def as_data(state: State, seat: str | None = None) -> dict[str, Any]:
    """All of it; or with the side games as a seat sees them, and for "" as anybody does."""
    return _as_data(state, decision(state), seat)


def view_as_data(view: SeatView) -> dict[str, Any]:
    return _as_data(view.state, view.decision) | {"cards": [c.action.name for c in view.hand]}


def _as_data(state: State, waiting: Decision | None, seat: str | None = None) -> dict[str, Any]:
    figures = control.figures(state)
    return {
        "round": state.round,
        "power": state.power,
        "phase": state.phase,
        "winner": state.winner or None,
        "waiting": waiting and {"seat": waiting.seat, "prompt": waiting.prompt},
        "powers": {
            power: {
                "cash": state.cash[power],
                "income": control.income(state, power),
                "tech": sorted(state.tech[power]),
                "bonus": sum(control.bonuses(state, power).values()),
                "to_place": dict(placement.waiting(minors.seen_as(state, power))),
                **(
                    {"researchers": state.researchers.get(power, 0)}
                    if state.rules.has_researchers
                    else {}
                ),
            }
            for power in state.board.powers
        },
        "scores": [{"rule": rule, **asdict(score)} for rule, score in SCORES.by_rule(state)],
        "side_games": {
            name: _seen(host.side_rules, host.position(state), seat)
            for name, host in side_games.under_way(state).items()
        },
        "regions": {
            name: _region(state, name, figures.get(name, [])) for name in state.board.regions
        },
    }


def _region(state: State, name: str, figures: list[Figure]) -> dict[str, Any]:
    units: dict[str, dict[str, int]] = {}
    for tally in phrases.tallies(state.rules, state.at(name)):
        units.setdefault(tally.owner, {})[tally.kind] = tally.count
    numbers = {figure.key: figure.value for figure in figures}
    if damaged := sum(unit.damage > 0 for unit in state.at(name)):
        numbers["damaged_units"] = damaged
    return {"owner": state.owners.get(name), "units": units, **_ALWAYS, **numbers}


def as_text(state: State) -> str:
    waiting = decision(state)
    lines = [f"Round {state.round}, {state.power}, {PHASES[state.phase].title.lower()} phase."]
    if waiting is None:
        lines.append(f"Victory for the {state.winner}.")
    elif state.agenda:
        lines.append(waiting.prompt)
    for power in state.board.powers:
        tech = "".join(f", {name}" for name in state.tech[power])
        if held := state.researchers.get(power):
            tech += f", {phrases.amount(held, 'researcher')}"
        cash = phrases.ipcs(state.cash[power])
        lines.append(f"{power}: {cash}, income {control.income(state, power)}{tech}")
    lines += [f"{title}: {text}" for title, text in displays.score_lines(state)]
    figures = control.figures(state)
    for name, region in state.board.regions.items():
        owner = state.owners.get(name, "")
        if state.at(name) or owner != region.owner or any(f.badge for f in figures.get(name, ())):
            force = phrases.force(state.rules, state.at(name), owner) or "no units"
            force += "".join(f"; {figure.text}" for figure in figures.get(name, ()))
            lines.append(f"  {name}{f' ({owner})' if owner else ''}: {force}")
    for host in side_games.under_way(state).values():
        lines.append(side_game_as_text(host.side_rules, host.position(state)))
    return "\n".join(lines)


def side_game_as_data(
    side_rules: SideGameRules[Any], position: SidePosition, seat: str | None = None
) -> dict[str, Any]:
    waiting = side_rules.decision(position)
    asked = waiting and {"seat": waiting.seat, "prompt": waiting.prompt}
    return {"game": position.game, "waiting": asked, **_seen(side_rules, position, seat)}


def _seen(rules: SideGameRules[Any], position: SidePosition, seat: str | None) -> dict[str, Any]:
    return rules.as_data(position if seat is None else rules.seen_by(position, seat))


def side_game_as_text(side_rules: SideGameRules[Any], position: SidePosition) -> str:
    facts = (f"  {about}: {', '.join(told)}" for about, told in side_rules.facts(position).items())
    return "\n".join([f"{side_rules.title}, {side_rules.whereabouts(position)}.", *facts])
