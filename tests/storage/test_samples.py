from pathlib import Path

import pytest

from axisgame.storage import saves

SAMPLES = sorted(Path(__file__).parents[2].glob("saves/sample-*.json"))


def test_two_samples_come_with_the_game():
    assert len(SAMPLES) == 2


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_plays_on(path):
    game = saves.load(path)
    game.order("end turn")
    assert game.state.power == "UK"
