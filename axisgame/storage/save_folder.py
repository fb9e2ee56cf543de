"""The saves folder: what is on it, names for new files, and the autosave."""

import json
import os
import re
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from axisgame.core.files import locked, move, naming, read_text, saves_folder, sweep, write_text
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.games.record import Entry
from axisgame.model.names import slug
from axisgame.storage import saves
from axisgame.storage.saves import AnyGame

FAILED = "failed-seed-"
AUTOSAVE = ".autosave.json"
_LONGEST_STEM = 44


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


def _head(path: Path) -> str:
    """A save's first lines. They outlive most damage, and loading every save to list it is slow."""
    with suppress(OSError, ValueError), path.open(encoding="utf-8", errors="replace") as file:
        return file.read(20_000)
    return ""


def glance(path: Path) -> str:
    """A save's round and power, or the name of its side game. Only its position is parsed."""
    with suppress(OSError, BadFile, ValueError, RecursionError):
        match json.JSONDecoder().raw_decode(read_text(path).partition('"position":')[2].lstrip()):
            case {"game": str(game)}, _:
                return printable(game[:40]).replace("-", " ")
            case {"round": int(round), "power": str(power)}, _:
                return f"round {round}, {printable(power[:40])}"
    return ""


def _text_of(key: str, head: str) -> str:
    with suppress(ValueError):
        if found := re.search(rf'"{key}":\s*("(?:[^"\\]|\\.)*")', head):
            return str(json.loads(found[1]))
    return ""


def name_in(path: Path) -> str:
    return _text_of("name", _head(path))


def id_in(path: Path) -> str:
    """The id of a save's game, or nothing if too little of the file is left to tell."""
    head = _head(path)
    seed = re.search(r'"seed":\s*(-?\d{1,20})[\s,}]', head)
    implied = saves.implied_id(_text_of("name", head), int(seed[1])) if seed else ""
    return _text_of("game_id", head) or implied


def stem(path: Path) -> str:
    return path.name.removesuffix(AUTOSAVE).removesuffix(".json")


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _names() -> list[tuple[Path, str]]:
    return [(path, _key(name_in(path))) for path in listing()]


def _holders(name: str, names: list[tuple[Path, str]]) -> list[Path]:
    """A save is known both by its game's name and by its file's."""
    key, file = _key(name), slug(name)
    return [path for path, held in names if held == key or stem(path) == file]


def free_name(name: str) -> str:
    """The name, with a number after it if a save has it already."""
    names, base = _names(), name
    # A long name is cut, so that its number shows in a file's name too.
    while len(slug(base)) > _LONGEST_STEM:
        base = base[:-1].rstrip()
    numbered = chain([name], (f"{base} {number}" for number in count(2)))
    return next(each for each in numbered if not _holders(each, names))


def _carries_on(game: AnyGame, other: AnyGame) -> bool:
    return other.id == game.id and other.record == game.record[: len(other.record)]


def _is_of(game: AnyGame, path: Path) -> bool:
    with suppress(BadFile):
        other = saves.load(path)
        return _carries_on(game, other) or _carries_on(other, game)
    return False


def _with_previous(path: Path) -> list[Path]:
    return [path, previous(path)] if path.name.endswith(AUTOSAVE) else [path]


def rename(path: Path, name: str) -> Path:
    """Give a save's game another name, and the file one to match. Returns the new file."""
    if not name:
        raise BadFile("Give the game a name.")
    with locked(path.parent):
        game = saves.load(path)
        for other in _holders(name, _names()):
            if other != path and not _is_of(game, other):
                raise BadFile(f"Another game has that name, in {other.name}.")
        new = path.with_name(slug(name) + (AUTOSAVE if path.name.endswith(AUTOSAVE) else ".json"))
        with naming(new):
            new = path if new.exists() and new.samefile(path) else new
        for taken in _with_previous(new) if new != path else ():
            if os.path.lexists(taken):
                raise BadFile(f"There is a {taken.name} already. Choose another name.")
        _rewrite(game, name, path, new)
        # The game is safe by now, and a spare copy that is missing or damaged is no fault.
        for old, spare in zip(_with_previous(path)[1:], _with_previous(new)[1:], strict=True):
            with suppress(BadFile, OSError):
                move(old, spare)
                _rewrite(saves.load(spare), name, spare, spare)
    return new


def _rewrite(game: AnyGame, name: str, old: Path, new: Path) -> None:
    """It keeps its date, so that Continue still finds the game last played."""
    game.name = name
    with naming(new):
        dates = old.stat()
        # Moved and not written anew, so that it keeps its mode, and a link stays one.
        move(old, new)
        try:
            write_text(new, saves.Writer().text(game))
        except OSError:
            move(new, old)
            raise
        with suppress(OSError):
            os.utime(new, ns=(dates.st_atime_ns, dates.st_mtime_ns))


def delete(path: Path) -> None:
    with locked(path.parent):
        for each in _with_previous(path):
            with naming(each):
                each.unlink(missing_ok=True)


class Autosave:
    """Keeps one game in a file of its own, and never writes over another's."""

    def __init__(self, loaded_from: Path | None = None, game: AnyGame | None = None) -> None:
        self._writer, self._notice = saves.Writer(), ""
        self.fault = ""  # why the last attempt to keep the game failed
        self.path = loaded_from if loaded_from and loaded_from.name.endswith(AUTOSAVE) else None
        self._stamp = self._current_stamp()
        self._stored: tuple[Path, Entry] | None = None
        if game and loaded_from and loaded_from.suffix.casefold() in (".json", ".previous"):
            self.note_saved(game, loaded_from)

    def note_saved(self, game: AnyGame, path: Path) -> None:
        self._stored = path, game.record[-1]

    @property
    def last_save(self) -> Path | None:
        """The file that the game came from or last went to, if it is still there."""
        with suppress(OSError):
            if self._stored and self._stored[0].is_file():
                return self._stored[0]
        return None

    def holder(self, game: AnyGame) -> Path | None:
        """The last save, if no order has been given since."""
        return self.last_save if self._stored and self._stored[1] is game.record[-1] else None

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
            text = self._writer.text(game)
            self._keep_previous(self.path)
            with naming(self.path):
                write_text(self.path, text)
            self._stamp = self._current_stamp()
            self.note_saved(game, self.path)

    def _keep_previous(self, path: Path) -> None:
        """A second name for the file costs no writing. Not every file system has them."""
        with suppress(OSError):
            previous(path).unlink(missing_ok=True)
            previous(path).hardlink_to(os.path.realpath(path))

    def take_notice(self) -> str:
        told, self._notice = self._notice, ""
        return told


def _home_for(game: AnyGame) -> Path:
    """A free file, or an autosave which this game has only carried on from.

    A game that has parted from its namesake, as in two windows, takes a name of its own.
    """
    shared = False
    for number in count(1):
        path = saves_folder() / f"{slug(game.name)}{f'-{number}' * (number > 1)}{AUTOSAVE}"
        with naming(path):
            if not path.exists():
                break
        with suppress(BadFile):
            if _carries_on(game, other := saves.load(path)):
                game.name = other.name if shared else game.name
                return path
            shared |= _key(other.name) == _key(game.name)
    if shared and (name := free_name(game.name)) != game.name:
        game.name = name
        return _home_for(game)
    return path
