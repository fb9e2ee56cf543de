"""The side games. Each is imported only when it is played."""

from importlib import import_module
from typing import Any

from axisgame.core.refusal import BadFile, did_you_mean
from axisgame.core.side_game import SideGameRules

_PACKAGES = {"bomb-race": "race", "air-battle": "air"}
NAMES = tuple(_PACKAGES)


def side_rules(name: str) -> SideGameRules[Any]:
    if name not in _PACKAGES:
        hint = did_you_mean(name, NAMES) or f" Choose from {', '.join(NAMES)}."
        raise BadFile(f"there is no game called {name[:40]!r}.{hint}")
    found: SideGameRules[Any] = import_module(f"{__name__}.{_PACKAGES[name]}.rules").SIDE_RULES
    return found
