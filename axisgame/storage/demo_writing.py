"""Writing a stretch of a game into a player's rule file, as its demo."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import tomli_w
from attrs import evolve

from axisgame.core.dice import Dice, Throw
from axisgame.core.events import EventKind
from axisgame.core.files import naming, read_text, write_text
from axisgame.core.reading import parse_toml
from axisgame.core.refusal import BadFile, Refusal
from axisgame.core.toml_lines import without_table
from axisgame.engine.turn import PHASES
from axisgame.games.record import Entry
from axisgame.games.war import War
from axisgame.model.actions import EndPhase, SetLosses
from axisgame.model.cards import InForce
from axisgame.model.state import State
from axisgame.notation import position
from axisgame.notation.comparison import differences
from axisgame.notation.orders import Advance, EndTurn, write_order
from axisgame.rules.catalogue import Catalogue, own_rule, read_rule
from axisgame.rules.rule import Rule
from axisgame.storage import export
from axisgame.storage.demos import SEED, Demo, Mark, Showing
from axisgame.storage.history.past import Past

MOST_ORDERS = 200
_MOST_STARTS = 9  # a turn's phases, and the end of the turn before
_SPARE_DICE = 20  # for each roller, since the board without the rule may need more
_NOT_SHOWN = ("roll", "dice", "seat")  # a demo has its own dice, and no seats
_OPENING = ("map", "rules", "own_map", "set")  # the keys that a new game needs

Table = dict[str, Any]


def file_of(rule_id: str) -> str:
    """Where a player's rule is kept, if that is in the folder of rules."""
    catalogue = Catalogue()
    return catalogue[rule_id].origin if rule_id in catalogue and catalogue[rule_id].source else ""


def write_demo(game: War, mark: Mark, path: Path, replace: bool = False) -> Demo:
    """From the mark to now. Nothing is written unless it replays to the position of the game."""
    rule = read_rule(path)
    with naming(path):
        if rule.id not in game.state.rules.cards:
            raise BadFile(f"this is the rule {rule.id}, which is not in force in this game.")
        if rule.file.demo and not replace:
            raise BadFile("it has a demo already.")
        if len(game.record) - mark.orders > MOST_ORDERS:
            raise BadFile(f"a demo has at most {MOST_ORDERS} orders. Mark a shorter stretch.")
        if not _steps(_standing(game, mark.orders)):
            raise BadFile("no order has been given since the start was marked.")
        rest = without_table(read_text(path), "demo")
    demo = _faithful_demo(game, mark, rule, rest)
    with naming(path):
        ending = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
        write_text(path, demo.rule.source.replace("\n", ending))
    return demo


def _faithful_demo(game: War, mark: Mark, rule: Rule, rest: str) -> Demo:
    """A scenario holds no moves made, and opens its turn anew: so it may have to begin sooner."""

    def demo_of(table: Table) -> Demo:
        gap = "\n" * (2 - len(rest[-2:]) + len(rest[-2:].rstrip("\n")))
        written = own_rule(rest + gap + _toml(table), rule.origin, rule.id)
        return Demo.of(written, Catalogue([InForce(rule.id, source=written.source)]))

    fault = "its orders do not lead to this position"
    for start, state in _starts(game, mark):
        try:
            table = _table(game, mark, start, state, rule)
            played = (demo := demo_of(table)).with_rule().finish()
            if "drawn" in table["scenario"] and played.game.dice.drawn > game.dice.drawn:
                table["scenario"]["drawn"] -= played.game.dice.drawn - game.dice.drawn
                played = (demo := demo_of(table)).with_rule().finish()
            if _agrees(played, game):
                brief = demo_of(table | {"steps": _without_answers(table["steps"], played)})
                return brief if _agrees(brief.with_rule().finish(), game) else demo
        except Refusal:
            continue
        except BadFile as error:
            fault = str(error).rstrip(".")
    raise BadFile(
        f"nothing was written, since the demo would not replay: {fault}. "
        "Either the rules or their file have changed since the start was marked, or a scenario "
        "cannot hold the position there, as with workers on a side game's board."
    )


def _agrees(played: Showing, game: War) -> bool:
    """Of a side game, only the players' own parts: a scenario has no market, for one."""

    def shown(state: State) -> object:
        memory = {(rule, k): n for rule, kept in state.memory.items() for k, n in kept.items() if n}
        return position.as_data(state) | {"side_games": None}, memory

    one, other = played.game.state, game.state
    refused = any(step.refusal for step in played.played)
    return not (refused or differences(one, other)) and shown(one) == shown(other)


def _starts(game: War, mark: Mark) -> Iterator[tuple[int, State]]:
    """Places in the record, each with the position before it; at 0 it is the game's opening."""

    def has(index: int, kind: EventKind) -> bool:
        return any(event.kind is kind for event in game.record[index].events)

    yield mark.orders, mark.state
    past = Past(game)
    earlier = reversed(range(max(1, len(game.record) - MOST_ORDERS), mark.orders))
    breaks = (i for i in earlier if has(i - 1, EventKind.PHASE) or has(i, EventKind.TURN))
    for index in islice(breaks, _MOST_STARTS):
        with suppress(BadFile):
            if state := past.before(index):
                yield index, state
    if len(game.record) <= MOST_ORDERS:
        yield 0, mark.state


def _standing(game: War, start: int) -> list[Entry]:
    return [entry for index, entry in game.kept_entries() if index >= start][::-1]


def _table(game: War, mark: Mark, start: int, state: State, rule: Rule) -> Table:
    entries, then = _standing(game, start), game.fork()
    then.state = state if start else evolve(state, agenda=())
    scenario = parse_toml(export.scenario_text(then))
    losses = [write_order(SetLosses(*each)) for each in state.loss_orders.items() if start]
    if not start:
        scenario = {key: scenario[key] for key in _OPENING if key in scenario}
    cards = state.rules.cards
    usual = {f"{c.id}.{n}": p.default for c in cards.values() for n, p in c.parameters.items()}
    scenario |= {
        "title": "",
        "own_rules": {},
        "map": state.board.name,
        "rules": [each for each in cards if each != rule.id],
        # A value that is left to the file follows it when the author edits it.
        "set": {key: v for key, v in scenario.get("set", {}).items() if v != usual[key]},
        "dice": _scripts(entries),
    }
    scenario = {key: value for key, value in scenario.items() if value}
    if game.dice.drawn > mark.drawn or (game.dice.drawn and start < mark.orders):
        scenario |= {"seed": game.dice.seed, "drawn": mark.drawn if start else 0}
    events = [event for entry in entries for event in entry.events]
    places = [event.route[-1] if event.route else event.region for event in events]
    phase = PHASES[state.phase].title.lower()
    return {
        "intro": f"Round {state.round}: {state.power}'s {phase}." if start else "The game opens.",
        "focus": next(filter(None, places), state.board.powers[state.power].capital),
        "steps": losses + _steps(entries),
        "scenario": scenario,
    }


def _steps(entries: Sequence[Entry]) -> list[str]:
    """Phases that were ended one after another make one step."""
    steps = []
    shown = (e for e in entries if e.order and e.order.split()[0] not in _NOT_SHOWN)
    for ending, group in groupby(shown, lambda entry: entry.order == write_order(EndPhase())):
        if not ending:
            steps += [entry.order for entry in group]
            continue
        run: list[str] = []
        for entry in group:
            phases = [event.phase for event in entry.events if event.phase]
            if any(event.kind is EventKind.TURN for event in entry.events):
                steps, run = [*steps, write_order(EndTurn())], []
            elif phases:
                run = [write_order(Advance(phases[-1]))]
            else:
                steps, run = [*steps, *run, write_order(EndPhase())], []
        steps += run
    return steps


def _without_answers(steps: list[str], played: Showing) -> list[str]:
    """The next order takes the defaults, and the other board may not be asked the same."""
    last = max((i for i, game in enumerate(played.earlier) if not game.state.agenda), default=0)
    answers = {i for i, game in enumerate(played.earlier[:last]) if _answers(game, steps[i])}
    return [step for i, step in enumerate(steps) if i not in answers]


def _answers(game: War, order: str) -> bool:
    asked = game.decision()
    return bool(game.state.agenda and asked and asked.takes(game.read(order)))


def _scripts(entries: Sequence[Entry]) -> dict[str, list[int]]:
    """The faces as they fell: real dice replay too, and the game's next ones stay unknown."""
    faces, spare = defaultdict[str, list[int]](list), Dice(SEED)
    for event in (event for entry in entries for event in entry.events):
        for throw in event.throws if event.kind is EventKind.ROLLED else ():
            faces[throw.roller] += throw.faces or _faces_for_hits(throw)
    return {
        roller: [*rolled, *spare.roll(Throw(roller, _SPARE_DICE, "")).faces]
        for roller, rolled in faces.items()
    }


def _faces_for_hits(throw: Throw) -> list[int]:
    """Players with real dice may have given only how many hit."""
    hit, miss = (throw.sides, 1) if throw.or_more else (1, throw.sides)
    return [hit] * throw.counted + [miss] * (throw.count - throw.counted)


def _toml(table: Table) -> str:
    """With a line for each roller's dice, where the library would take one for each face."""
    scenario = dict(table["scenario"])
    dice = scenario.pop("dice", {})
    steps = [{"order": order, "caption": ""} for order in table["steps"]]
    text = tomli_w.dumps({"demo": table | {"steps": steps, "scenario": scenario}})
    rolls = (tomli_w.dumps({roller: 0}).replace("= 0\n", f"= {dice[roller]}\n") for roller in dice)
    return text + "\n[demo.scenario.dice]\n" * bool(dice) + "".join(rolls)
