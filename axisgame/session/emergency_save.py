"""Saving the open games when the program must stop at once."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from axisgame.model.names import slug
from axisgame.storage import recovery, save_folder, saves


class Kept(Protocol):
    """A game on screen, with its autosave."""

    autosave: save_folder.Autosave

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
        return recovery.anywhere(slug(kept.game.name), ".json", saves.Writer().text(kept.game))
    return None


def _loss(kept: Kept) -> str:
    said = f'axisgame: "{kept.game.name}" could not be saved. {kept.autosave.fault}'.rstrip()
    if path := kept.autosave.last_save:
        return f"{said} The orders since its last save are lost. That save is {path}"
    return f"{said} There is no earlier save, so the game is lost."


def save_all(games: Iterable[Kept]) -> tuple[list[str], bool]:
    """A line for each game on where it is, and whether all were saved."""
    paths = [(kept, _saved(kept)) for kept in games]
    lines = [
        f"The game is saved. To go on: axisgame load {path}" if path else _loss(kept)
        for kept, path in paths
    ]
    return lines, all(path for _, path in paths)
