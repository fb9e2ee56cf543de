"""Whatever is typed, in any phase and at any question, is obeyed or refused."""

import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from axisgame.core.refusal import Refusal
from axisgame.engine.answers import answers
from axisgame.games.war import War
from axisgame.model.state import TURN
from axisgame.notation import completion, orders, side_orders
from axisgame.storage import saves
from tests.bots.random_player import RandomPlayer
from tests.support import SOAK, game_from, reloaded

SAVES = sorted((Path(__file__).parents[1] / "storage/format-1").glob("*.json"))
PIECES = (
    "0|-1|1|2|7|20000|1.5|²|٣|six|ſix|a|x|2i|1B|all|none|:|>|,|(|)|=|.|-|+|#|İ|\0|\udc80|\n| |"
    "with|for|at|on|(on )|(on the ,)|(with)|(empty)|(on ship)|UK|Neutral|Axis|Russia|Karelia|"
    "North Sea|bid.uk=six|bid.uk|=1|nuclear|-special|x.toml|~x/y.toml|F1|B1|Heron|Red|" + "9" * 30
).split("|")


def examples(game):
    state = game.state
    if isinstance(game, War):
        forms = [*orders.forms(state).values(), *(f"{verb} A" for verb in answers(state))]
    else:
        forms = side_orders.forms(game.side_rules, state).values()
    return [example for form in forms for example in re.split(", or |, (?=edit|seat)", form)]


def mistyped(game, text, draw):
    places = sorted(game.state.units) if isinstance(game, War) else PIECES
    text = re.sub(r"\b[ABC]\b", lambda _: draw.choice(places), text)
    parts = re.findall(r"[\w-]+|.", text)
    for _ in range(draw.choice((0, 1, 1, 2, 3))):
        at = draw.randint(1, len(parts) + 1)
        piece = draw.choice(PIECES)
        parts[at : at + draw.choice((0, 1, 1, 99))] = [draw.choice((piece, f" {piece} ", ""))]
    return "".join(parts)


def type_at(game, draw, tries):
    """Returns how many orders were obeyed, and how many refused."""
    done, known, asked = Counter(), examples(game), game.decision()
    likely = [entry.order for entry in game.record[-4:]]
    likely += [orders.write_order(asked.default)] * 4 if asked else []
    for _ in range(tries):
        text, copy = mistyped(game, draw.choice(draw.choice((known, likely))), draw), game.fork()
        start = text[: draw.randint(0, len(text))]
        try:
            if isinstance(game, War):
                finished = completion.complete(game.state, start)
            else:
                finished = completion.complete_side_order(game.side_rules, game.state, start)
            assert finished is None or finished.startswith(start)
            copy.order(text)
            done["obeyed"] += 1
            if SOAK and draw.random() < 0.1:
                assert reloaded(copy).state == copy.state
        except Refusal as refusal:
            assert refusal.reason and copy == game, text
            done["refused"] += 1
        except Exception as error:
            raise AssertionError(f"typed: {text!r}") from error
    return done


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_in_games_under_way(path):
    game, draw, done = saves.load(path), random.Random(path.stem), Counter()
    for _ in range(40 if SOAK else 4):
        done += type_at(game, draw, 40 if SOAK else 10)
        if asked := game.decision():
            with suppress(Refusal):
                game.play(asked.default)
    assert done["obeyed"] and done["refused"]


@pytest.mark.parametrize(
    "rules", ["", "special", *SOAK * ["experimental", "nuclear", "manhattan", "intercept", "bid"]]
)
def test_in_every_phase_and_at_each_kind_of_question(rules):
    game, draw = game_from(f'rules = ["{rules}"]\nseed = 3'), random.Random(rules)
    player, seen = RandomPlayer(3), set()
    while game.state.round <= (3 if SOAK else 1) and not game.state.winner:
        state = game.state
        moment = state.phase, type(state.agenda[0]) if state.agenda else None
        if moment not in seen:
            seen.add(moment)
            type_at(game, draw, 300 if SOAK else 12)
        for action in player.proposals(state):
            with suppress(Refusal):
                game.play(action)
                break
    assert {phase for phase, _ in seen} == set(TURN)
    assert any(step for _, step in seen)
