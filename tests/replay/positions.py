"""A position as players see it, which does not depend on how the engine holds it."""

import json
import zlib

from axisgame.notation import position

REFUSED = "refused"
WIDTH = 3  # hexadecimal digits for each part of a digest


def visible(game):
    """What `--json` prints, less the log and all wording, with the count of dice rolled."""
    if hasattr(game, "side_rules"):
        data = position.side_game_as_data(game.side_rules, game.state)
    else:
        data = position.as_data(game.state)
    waiting = data.pop("waiting")
    data.pop("refused", None)
    return {
        "seat asked": waiting and waiting["seat"],
        "dice rolled": game.dice.rolled,
        "powers": data.pop("powers", None),
        "regions": data.pop("regions", None),
        "side games": data.pop("side_games", None) if "phase" in data else data,
        "turn": [data.get(key) for key in ("round", "power", "phase", "winner")],
    }


def digests(game):
    """A short checksum of each part, so that a failure can say which part differs."""
    return {
        part: f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"[:WIDTH]
        for part, value in visible(game).items()
    }


def digest(game):
    return "".join(digests(game).values())
