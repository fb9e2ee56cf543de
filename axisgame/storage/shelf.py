"""The saves folder: what is on it, names for new files, and the autosave."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from axisgame.core.files import locked, naming, saves_folder, sweep, write_text
from axisgame.core.refusal import BadFile
from axisgame.model.names import slug
from axisgame.record import Entry
from axisgame.storage import saves
from axisgame.storage.saves import AnyGame

FAILED = "failed-seed-"
AUTOSAVE = ".autosave.json"


def path_for(name: str) -> Path:
    return saves_folder() / f"{slug(name)}.json"


def previous(autosave: Path) -> Path:
    """Where an autosave is kept as it was before its last write."""
    return autosave.with_suffix(".previous")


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

    def __init__(self, loaded_from: Path | None = None, game: AnyGame | None = None) -> None:
        self._writer, self._notice = saves.Writer(), ""
        self.fault = ""  # why the last attempt to keep the game failed
        self.path = loaded_from if loaded_from and loaded_from.name.endswith(AUTOSAVE) else None
        self._stamp = self._current_stamp()
        self._stored: tuple[Path, Entry] | None = None
        if game and loaded_from and loaded_from.suffix.casefold() == ".json":
            self._stored = loaded_from, game.record[-1]

    def holder(self, game: AnyGame) -> Path | None:
        """The file that the game came from or last went to, if no order has been given since."""
        path, last = self._stored or (None, None)
        return path if path and last is game.record[-1] and path.exists() else None

    def _current_stamp(self) -> tuple[int, ...] | None:
        try:
            found = self.path.stat() if self.path else None
        except OSError:
            return None
        return found and (found.st_ino, found.st_mtime_ns, found.st_size)

    def keep(self, game: AnyGame) -> None:
        """Play goes on when the disk will not take it."""
        try:
            self.write(game)
            self.fault = ""
        except BadFile as error:
            self.fault = f"The autosave failed. {error}"

    def write(self, game: AnyGame) -> None:
        text = self._writer.text(game)
        with locked(self.path.parent if self.path else saves_folder()):
            # If the file has changed under us, another window or an editor has it now.
            if self.path is None or self._current_stamp() not in (None, self._stamp):
                lost, self.path = self.path, _home_for(game)
                self._stamp = self._current_stamp()
                sweep(self.path.parent)
                if lost and lost != self.path:
                    self._notice = (
                        f"{lost.name} has been changed by another window or program, "
                        f"so this game is now saved as {self.path.name}."
                    )
            self._keep_previous(self.path)
            with naming(self.path):
                write_text(self.path, text)
            self._stamp, self._stored = self._current_stamp(), (self.path, game.record[-1])

    def _keep_previous(self, path: Path) -> None:
        """A second name for the file costs no writing. Not every file system has them."""
        with suppress(OSError):
            previous(path).unlink(missing_ok=True)
            previous(path).hardlink_to(path)

    def take_notice(self) -> str:
        told, self._notice = self._notice, ""
        return told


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
