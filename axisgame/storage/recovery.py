"""When things go wrong: the last good copy of a damaged save, and the report of an error."""

import platform
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from axisgame.core.files import saves_folder, write_new
from axisgame.core.refusal import BadFile
from axisgame.storage import save_folder, saves


def _autosaves_of(game_id: str, damaged: Path) -> list[Path]:
    """The newest first, but those of the same name before any that have parted from it."""
    name, ranked = save_folder.name_in(damaged), []
    for folder in {damaged.parent, saves_folder()}:
        for autosave in folder.glob(f"*{save_folder.AUTOSAVE}"):
            for older, path in enumerate((autosave, save_folder.previous(autosave))):
                with suppress(OSError):
                    if save_folder.id_in(path) == game_id:
                        age = -path.stat().st_mtime_ns
                        ranked.append((save_folder.name_in(path) != name, age, older, path))
    return [rank[-1] for rank in sorted(ranked)]


def last_good(damaged: Path) -> tuple[saves.AnyGame, Path] | None:
    """The newest sound autosave of the game that a damaged file was of."""
    game_id = save_folder.id_in(damaged)
    for path in _autosaves_of(game_id, damaged) if game_id else ():
        with suppress(BadFile):
            return saves.load(path), path
    if damaged.name.endswith(save_folder.AUTOSAVE):
        # The id may be what was lost. The previous copy is this file's, unless the rest denies it.
        with suppress(BadFile):
            game = saves.load(path := save_folder.previous(damaged))
            if game_id in ("", game.id, saves.implied_id(game.name, game.dice.seed)):
                return game, path
    return None


def latest() -> tuple[saves.AnyGame, Path] | None:
    """The game to continue: the newest, or what is left of it."""
    for path in save_folder.played():
        with suppress(BadFile):
            return saves.load(path), path
        if found := last_good(path):
            return found
    return None


def anywhere(stem: str, suffix: str, text: str) -> Path | None:
    """Write it among the saves, or else among the system's temporary files."""
    for folder in (saves_folder, tempfile.gettempdir):
        with suppress(BadFile, OSError):
            return write_new(Path(folder()), stem, suffix, text)
    return None


def report(traceback: str) -> str:
    """Write up an internal error, and say where the report is."""
    from importlib.metadata import version  # slow to import

    text = "\n".join(
        [
            f"axisgame {version('axisgame')}, Python {platform.python_version()}",
            platform.platform(),
            "",
            traceback,
        ]
    )
    path = anywhere(f"error-{datetime.now():%Y-%m-%d-%H%M%S}", ".txt", text)
    said = "an internal error has stopped the program."
    return f"{said} A report is in {path}" if path else f"{said}\n{text}"
