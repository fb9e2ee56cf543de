"""Recorded games must play again as they did. `make recordings` records them anew."""

import json
import lzma
from pathlib import Path

import pytest

from tests.replay.positions import REFUSED, WIDTH, digests
from tests.support import Refusal, game_from

GAMES = json.loads(lzma.decompress(Path(__file__).with_name("games.json.xz").read_bytes()))


def differing(game, recorded):
    parts = enumerate(digests(game).items())
    return [part for n, (part, now) in parts if now != recorded[n * WIDTH : (n + 1) * WIDTH]]


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_plays_the_same(name):
    game = game_from(GAMES[name]["scenario"])
    assert not differing(game, GAMES[name]["opening"]), f"{name}: the opening differs"
    for number, (order, recorded) in enumerate(GAMES[name]["orders"], 1):
        where = f'{name}, order {number}, "{order}"'
        try:
            game.order(order)
        except Refusal as refusal:
            assert recorded == REFUSED, f"{where} is now refused: {refusal.reason}"
            continue
        except Exception as error:
            error.add_note(where)
            raise
        assert recorded != REFUSED, f"{where} was refused, and is now taken"
        parts = differing(game, recorded)
        assert not parts, f"{where} now leaves other {', '.join(parts)}"
