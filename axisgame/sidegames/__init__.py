"""The side games. Each is imported only when it is played."""

from importlib import import_module
from typing import Any

from axisgame.core.refusal import BadFile, did_you_mean
from axisgame.core.sidegame import Kit

_PACKAGES = {"bomb-race": "race", "air-battle": "air"}
NAMES = tuple(_PACKAGES)


def kit(name: str) -> Kit[Any]:
    if name not in _PACKAGES:
        hint = did_you_mean(name, NAMES) or f" Choose from {', '.join(NAMES)}."
        raise BadFile(f"there is no game called {name[:40]!r}.{hint}")
    found: Kit[Any] = import_module(f"{__name__}.{_PACKAGES[name]}.kit").KIT
    return found
