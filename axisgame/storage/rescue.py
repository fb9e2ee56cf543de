"""When things go wrong: the last good copy of a damaged save, and the report of an error."""

import platform
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from axisgame.core.files import saves_folder, write_new
from axisgame.core.refusal import BadFile
from axisgame.model.names import slug
from axisgame.storage import saves, shelf


def last_good(damaged: Path) -> tuple[saves.AnyGame, Path] | None:
    """The newest sound autosave of the game that a damaged file was of."""
    if damaged.name.endswith(shelf.AUTOSAVE):
        autosaves = [damaged]
    else:
        stems = (damaged.stem, *map(slug, filter(None, [shelf.name_in(damaged)])))
        folders = damaged.parent, saves_folder()
        autosaves = [folder / f"{stem}{shelf.AUTOSAVE}" for stem in stems for folder in folders]
    for path in (each for auto in autosaves for each in (auto, shelf.previous(auto))):
        with suppress(BadFile):
            if path != damaged:
                return saves.load(path), path
    return None


def latest() -> tuple[saves.AnyGame, Path] | None:
    """The game to continue: the newest, or what is left of it."""
    for path in shelf.played():
        with suppress(BadFile):
            return saves.load(path), path
        if found := last_good(path):
            return found
    return None


def anywhere(stem: str, suffix: str, text: str) -> Path | None:
    """Write it among the saves, or else among the system's temporary files."""
    for folder in (saves_folder(), Path(tempfile.gettempdir())):
        with suppress(BadFile):
            return write_new(folder, stem, suffix, text)
    return None


def report(error: BaseException) -> str:
    """Write up an internal error, and say where the report is."""
    from importlib.metadata import version  # slow to import

    text = "\n".join(
        [
            f"axisgame {version('axisgame')}, Python {platform.python_version()}",
            platform.platform(),
            "",
            *traceback.format_exception(error),
        ]
    )
    path = anywhere(f"error-{datetime.now():%Y-%m-%d-%H%M%S}", ".txt", text)
    said = f"an internal error has stopped the program ({type(error).__name__})."
    return f"{said} A report is in {path}" if path else f"{said}\n{text}"
