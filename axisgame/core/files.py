"""Where the game keeps things, and reading and writing them safely."""

import codecs
import errno
import os
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from axisgame.core.refusal import BadFile, Reason
from axisgame.core.toml_lines import line_of

LARGEST = 64 * 2**20  # bytes

_CAUSES = {errno.ENOSPC: "the disk is full", errno.EROFS: "the folder is read-only"}
_TEMPORARY = ".axisgame-"
_LOCK = ".axisgame.lock"
_STALE, _LOCK_TIMEOUT = 3600, 5  # seconds
_RETRIES = (0.01, 0.03, 0.1, 0.3, 0.6)  # seconds before each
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


def cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


@contextmanager
def naming(path: Path | str, toml: str = "") -> Iterator[None]:
    """Put the file's name on whatever goes wrong with it; and given its text, the line."""
    try:
        yield
    except BadFile as error:
        line = f"line {line_of(toml, error.key)}: " if toml and error.key else ""
        told = Reason(f"{path}: {line}{error}", misfit=error.reason.misfit)
        raise BadFile(told, str(path)) from None
    except OSError as error:
        raise BadFile(f"{path}: {cause(error)}.") from None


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


def move(old: Path, new: Path) -> None:
    """Windows refuses a rename for a moment while, say, a virus scanner has either file open."""
    for pause in _RETRIES:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(pause)
    old.replace(new)


def write_text(path: Path, text: str) -> None:
    """Replace a file whole or not at all, even if the process is killed.

    A symbolic link is followed. The file keeps its mode, and a new one has the umask's.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        raise BadFile("this is not an ordinary file, so it was left as it is.")
    target = path.resolve()
    temporary = target.with_name(f"{_TEMPORARY}{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("x", encoding="utf-8", newline="") as file:
            if mode is not None:
                with suppress(OSError):  # not every file system has modes
                    temporary.chmod(stat.S_IMODE(mode))
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        move(temporary, target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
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
    from filelock import FileLock  # slow to import

    with ExitStack() as held:
        # A folder that takes no lock may still take a save, and the write reports it if not.
        with suppress(OSError, NotImplementedError):
            held.enter_context(FileLock(folder / _LOCK, timeout=_LOCK_TIMEOUT))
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
