"""Saving the open games when the program must stop at once."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from axisgame.model.names import slug
from axisgame.session.session import Session
from axisgame.storage import recovery, saves


def _saved(session: Session) -> Path | None:
    # Whatever has gone wrong may go wrong again here, and must not hide the first error.
    with suppress(Exception):
        if path := session.autosave.holder(session.game):
            # An idle window's copy would pass for the newest, though another has played on.
            return path
        session.autosave.keep(session.game)
        if not session.autosave.fault:
            return session.autosave.path
        return recovery.anywhere(
            slug(session.game.name), ".json", saves.Writer().text(session.game)
        )
    return None


def _loss(session: Session) -> str:
    said = f'axisgame: "{session.game.name}" could not be saved. {session.autosave.fault}'.rstrip()
    if path := session.autosave.last_save:
        return f"{said} The orders since its last save are lost. That save is {path}"
    return f"{said} There is no earlier save, so the game is lost."


def save_all(sessions: Iterable[Session]) -> tuple[list[str], bool]:
    """A line for each game on where it is, and whether all were saved."""
    paths = [(session, _saved(session)) for session in sessions]
    lines = [
        f"The game is saved. To go on: axisgame load {path}" if path else _loss(session)
        for session, path in paths
    ]
    return lines, all(path for _, path in paths)
