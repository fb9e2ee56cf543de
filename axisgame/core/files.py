"""Where the game keeps things, and reading and writing them safely."""

import codecs
import errno
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from axisgame.core.refusal import BadFile

LARGEST = 64 * 2**20  # bytes

_CAUSES = {errno.ENOSPC: "the disk is full", errno.EROFS: "the folder is read-only"}
_TEMPORARY = ".axisgame-"
_STALE = 3600  # seconds
_PACKAGE = Path(__file__).resolve().parent.parent


def _checkout() -> Path | None:
    """The project's folder, when the game is run from it and not from an installed wheel."""
    return None if (_PACKAGE / "_maps").is_dir() else _PACKAGE.parent


def expanded(name: str) -> Path:
    """A path with its ~ spelled out, if that is anyone's home."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        return Path(name)


def maps_folder() -> Path:
    checkout = _checkout()
    return checkout / "maps" if checkout else _PACKAGE / "_maps"


def saves_folder() -> Path:
    if chosen := os.environ.get("AXISGAME_SAVES"):
        return expanded(chosen)
    return (_checkout() or user_data_path("axisgame", appauthor=False)) / "saves"


def rules_folder() -> Path:
    """Where a player's own rules are."""
    if chosen := os.environ.get("AXISGAME_RULES"):
        return expanded(chosen)
    return user_data_path("axisgame", appauthor=False) / "rules"


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Put the file's name on whatever goes wrong with it."""
    try:
        yield
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from None
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise BadFile(f"{path}: {cause}.") from None


def read_text(path: Path) -> str:
    """A text file in any encoding that common editors write."""
    if "\0" in str(path):
        raise BadFile("no file can have such a name.")
    with path.open("rb") as file:
        raw = file.read(LARGEST + 1)
    if len(raw) > LARGEST:
        raise BadFile(f"the file is larger than {LARGEST // 2**20} MB.")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := raw.decode(encoding)):
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadFile("this is not a text file. Save it as UTF-8.")


def write_text(path: Path, text: str) -> None:
    """Replace a file whole or not at all, even if the process is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=_TEMPORARY, suffix=".tmp")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).replace(path)
    except BaseException:
        Path(temporary).unlink(missing_ok=True)
        raise


def sweep(folder: Path) -> None:
    """Remove what a killed process left of a write."""
    for path in folder.glob(f"{_TEMPORARY}*.tmp"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _STALE:
                path.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other windows out between looking at a file and replacing it, where the system can."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def write_new(folder: Path, stem: str, suffix: str, text: str) -> Path:
    """Write a file under a name that is free, numbered if need be. Raises BadFile."""
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}"
            with suppress(FileExistsError):
                # Claimed exclusively, so that not even another window's file is replaced.
                path.touch(exist_ok=False)
                break
        try:
            write_text(path, text)
        except OSError:
            path.unlink(missing_ok=True)
            raise
    return path
