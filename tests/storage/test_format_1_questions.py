"""Saves that the first release wrote at every kind of question. They are never written again.

Beside each NAME.json in the archive, NAME.shown holds what that release showed on opening it.
"""

import json
import tarfile
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest

from axisgame.core.refusal import BadFile, Refusal
from tests.replay.positions import visible
from tests.support import reloaded, saves

with tarfile.open(Path(__file__).with_name("format-1") / "questions/saves.tar.xz") as archive:
    FILES = {member.name: archive.extractfile(member).read().decode() for member in archive}
NAMES = [name.removesuffix(".json") for name in FILES if name.endswith(".json")]


@pytest.mark.parametrize("name", NAMES)
def test_it_asks_the_same_and_plays_on(name):
    game, shown = saves.from_text(FILES[f"{name}.json"]), json.loads(FILES[f"{name}.shown"])
    assert json.loads(json.dumps(visible(game))) == shown["position"]
    stored = json.loads(FILES[f"{name}.json"])["record"]
    assert [entry.order for entry in game.record] == [entry["order"] for entry in stored]
    twin, turn = reloaded(game), shown["position"]["turn"][:2]

    # A question's kind is told by its default answer, since its wording may change.
    game.play(game.decision().default)
    assert game.record[-1].order == shown["default"], shown["prompt"]
    twin.order(shown["default"])
    twin = reloaded(twin)

    for each in (game, twin):
        if hasattr(each, "side_rules"):
            for _ in range(30):
                if asked := each.decision():
                    each.play(asked.default)
        elif each.decision():
            each.order("end turn")
            assert not each.decision() or visible(each)["turn"][:2] != turn
    assert visible(game) == visible(twin) == visible(reloaded(game))


def test_a_wrong_name_in_any_waiting_step_is_refused_or_does_no_harm():
    tried, refused = set(), 0
    for name in NAMES:
        data = json.loads(FILES[f"{name}.json"])
        for number, step in enumerate(data["position"].get("agenda", ())):
            texts = [key for key in step if key != "step" and isinstance(step[key], str)]
            for key, wrong in product(texts, ("Atlantis", "")):
                if (sort := (step["step"], key, wrong, number > 0)) in tried:
                    continue
                tried.add(sort)
                sound, step[key] = step[key], wrong
                try:
                    game = saves.from_text(json.dumps(data))
                    with suppress(Refusal):
                        while game.state.agenda and (asked := game.decision()):
                            game.play(asked.default)
                except BadFile:
                    refused += 1
                step[key] = sound
    assert refused > len(tried) / 2
