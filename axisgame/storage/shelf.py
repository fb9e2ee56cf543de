"""The saves folder: what is on it, names for new files, and the autosave."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from axisgame.core.files import naming, saves_folder, write_text
from axisgame.core.refusal import BadFile
from axisgame.model.names import slug
from axisgame.storage import saves
from axisgame.storage.saves import AnyGame

FAILED = "failed-seed-"
AUTOSAVE = ".autosave.json"


def path_for(name: str) -> Path:
    return saves_folder() / f"{slug(name)}.json"


def listing() -> list[Path]:
    """The saves, the newest first."""
    dated = []
    for path in saves_folder().glob("*.json"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def played() -> list[Path]:
    """The listing without samples and failed simulations, which were never this table's game."""
    others = ("sample-", FAILED)
    return [p for p in listing() if p.name.endswith(AUTOSAVE) or not p.name.startswith(others)]


def latest() -> tuple[AnyGame, Path] | None:
    """The newest sound game, to continue."""
    for path in played():
        with suppress(BadFile):
            return saves.load(path), path
    return None


def glance(path: Path) -> str:
    """A save's round and power, from its first lines: loading every save to list it is slow."""
    with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
        head = file.read(20_000)
        if found := re.search(r'\n "position": \{\n  "game": "([\w-]+)"', head):
            return found[1].replace("-", " ")
        if found := re.search(r'\n  "power": "([\w ]+)",.*?\n  "round": (\d+)', head, re.DOTALL):
            return f"round {found[2]}, {found[1]}"
    return ""


class Autosave:
    """Keeps one game in a file of its own, and never writes over another's."""

    def __init__(self, loaded_from: Path | None = None) -> None:
        self._writer = saves.Writer()
        self.path = loaded_from if loaded_from and loaded_from.name.endswith(AUTOSAVE) else None
        self._stamp = self._current_stamp()

    def _current_stamp(self) -> tuple[int, ...] | None:
        try:
            found = self.path.stat() if self.path else None
        except OSError:
            return None
        return found and (found.st_ino, found.st_mtime_ns, found.st_size)

    def write(self, game: AnyGame) -> None:
        # If the file has changed under us, another window or an editor has it now.
        if self.path is None or self._current_stamp() not in (None, self._stamp):
            self.path = _home_for(game)
        with naming(self.path):
            write_text(self.path, self._writer.text(game))
        self._stamp = self._current_stamp()


def _home_for(game: AnyGame) -> Path:
    """A free name, or that of an autosave which this game has only carried on from."""
    for number in count(1):
        path = saves_folder() / f"{slug(game.name)}{f'-{number}' * (number > 1)}{AUTOSAVE}"
        with naming(path):
            if not path.exists():
                return path
        with suppress(BadFile):
            other = saves.load(path)
            if other.dice.seed == game.dice.seed and (
                other.record == game.record[: len(other.record)]
            ):
                return path
    raise AssertionError
