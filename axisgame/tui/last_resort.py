"""Saving the open games when the program must stop at once."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from axisgame.model.names import slug
from axisgame.storage import rescue, saves, shelf


class Kept(Protocol):
    """A game on screen, with its autosave."""

    autosave: shelf.Autosave

    @property
    def game(self) -> saves.AnyGame: ...


def _saved(kept: Kept) -> Path | None:
    # Whatever has gone wrong may go wrong again here, and must not hide the first error.
    with suppress(Exception):
        if path := kept.autosave.holder(kept.game):
            # An idle window's copy would pass for the newest, though another has played on.
            return path
        kept.autosave.keep(kept.game)
        if not kept.autosave.fault:
            return kept.autosave.path
        return rescue.anywhere(slug(kept.game.name), ".json", saves.Writer().text(kept.game))
    return None


def save_all(games: Iterable[Kept]) -> list[str]:
    """A sentence for each, on where it is."""
    return [
        f"The game is saved. To go on: axisgame load {path}"
        if (path := _saved(kept))
        else "The game could not be saved again. Its last autosave is as it was."
        for kept in games
    ]
