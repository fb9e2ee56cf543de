"""Saved games: JSON that is loaded from its snapshot, never by replay."""

import hashlib
import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from attrs import Factory, evolve, frozen

from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.core.files import naming, read_text, write_text
from axisgame.core.lazy import Lazy
from axisgame.core.reading import read
from axisgame.core.refusal import BadFile
from axisgame.core.side_game import SidePosition
from axisgame.games.record import Anchor, Entry, Seat
from axisgame.games.side_game import SideGame
from axisgame.games.war import War
from axisgame.model.state import State
from axisgame.notation.seats import LEVELS
from axisgame.notation.snapshot import (
    CONVERTER,
    Data,
    read_side_game,
    read_state,
    write_side_game,
    write_state,
)
from axisgame.rules.catalogue import UnknownRule
from axisgame.storage import maps
from axisgame.storage.retired import renewed

AnyGame = War | SideGame
G = TypeVar("G", War, SideGame)

KIND = "axisgame save"
FORMAT = 2
MOST_TABLES = 3_000_000  # each takes some thirty times its text in memory

# MIGRATIONS[n] turns the data of format n into that of format n + 1.
MIGRATIONS: dict[int, Callable[[Data], Data]] = {1: dict}  # format 2 only adds keys

# JSON has no raw tab or line break within a string, so a save can be cut at these without parsing.
_RECORD, _EVENTS, _CHANGES = ',\n "record": ', ',\t"events":', ',\t"changes":'


@frozen
class _Undo:
    orders: int
    position: Data


@frozen
class _SaveFile:
    kind: str
    format: int
    name: str
    seats: dict[str, Seat]
    dice: Dice
    position: Data
    record: Any
    game_id: str = ""
    map: str = ""  # none, for a side game on its own
    own_map: Data | None = None
    undo: _Undo | None = None
    last_roll: _Undo | None = None
    redo: list[str] = Factory(list)
    checksum: int | None = None


_line = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def _block(rows: Iterable[str], brackets: str, depth: int) -> str:
    pad = "\n" + " " * depth
    return f"{brackets[0]}{pad} {f',{pad} '.join(rows)}{pad}{brackets[1]}"


def _indented(value: object, depth: int, levels: int) -> str:
    """Tables are opened out for `levels`, so that a region or a power has a line of its own."""
    if not (levels and value and isinstance(value, dict)):
        return _line(value)
    rows = (f"{_line(key)}: {_indented(v, depth + 1, levels - 1)}" for key, v in value.items())
    return _block(rows, "{}", depth)


def _written(state: State | SidePosition) -> Data:
    return write_state(state) if isinstance(state, State) else write_side_game(state)


def _stored(items: Sequence[Any] | None, kind: Any) -> str:
    """What nobody has read since it was loaded goes back as it came."""
    if isinstance(items, Lazy) and isinstance(text := items.source, str):
        return text
    return _line(None if items is None else CONVERTER.unstructure(list(items), kind))


def _entry_line(entry: Entry) -> str:
    brief = CONVERTER.unstructure(evolve(entry, events=(), changes=None))
    del brief["events"]
    events, changes = _stored(entry.events, list[Event]), _stored(entry.changes, list)
    return f"{_line(brief)[:-1]}{_EVENTS}{events}{_CHANGES}{changes}}}"


def _checksum(record: str) -> int:
    return zlib.crc32(record.encode(errors="replace"))


class Writer:
    """Writes one game again and again, and encodes each order of its record only once."""

    def __init__(self) -> None:
        self._lines: list[tuple[Entry, str]] = []
        self._roll: tuple[object, Data] = None, {}

    def text(self, game: AnyGame) -> str:
        kept = min(len(self._lines), len(game.record))
        while kept and self._lines[kept - 1][0] is not game.record[kept - 1]:
            kept -= 1
        self._lines[kept:] = [(e, _entry_line(e)) for e in game.record[kept:]]
        board = game.state.board if isinstance(game, War) else None
        head: Data = {
            "kind": KIND,
            "format": FORMAT,
            "game_id": game.id,
            "name": game.name,
            **({"map": board.name} if board else {}),
            "seats": CONVERTER.unstructure(game.seats),
            "dice": CONVERTER.unstructure(game.dice),
            "position": _written(game.state),
        }
        rows = [f"{_line(key)}: {_indented(value, 1, 2)}" for key, value in head.items()]
        if board and not maps.is_shipped(board):
            rows.append(f'"own_map": {_indented(dict(board.source), 1, 2)}')
        if anchor := game.anchor:
            undo = {"orders": anchor.orders, "position": _written(anchor.state)}
            rows.append(f'"undo": {_indented(undo, 1, 1)}')
        if game.last_roll:
            if self._roll[0] is not game.last_roll[0]:
                self._roll = game.last_roll[0], _written(game.last_roll[0])
            roll = {"orders": len(game.record) - game.last_roll[1], "position": self._roll[1]}
            rows.append(f'"last_roll": {_indented(roll, 1, 1)}')
        if game.undone:
            rows.append(f'"redo": {_line(game.undone)}')
        record = _block((line for _, line in self._lines), "[]", 1)
        rows += [f'"checksum": {_checksum(record)}', f'"record": {record}']
        return _block(rows, "{}", 0) + "\n"


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        what = "this save is damaged" if KIND in text[:200] else "this is not an axisgame save"
        raise BadFile(f"{what}: the JSON breaks off at line {error.lineno}.") from None
    except (RecursionError, ValueError):
        raise BadFile("a value is too long, or nested too deeply.") from None


def _parse(text: str) -> Data:
    data = _json(text)
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise BadFile("this is not an axisgame save.")
    version = data.get("format")
    if type(version) is not int or version < 1:
        raise BadFile("this save is damaged: it has no format number.")
    if version > FORMAT:
        raise BadFile(
            f"this save has format {version}, and this axisgame reads up to {FORMAT}. "
            "Upgrade axisgame to open it."
        )
    for older in range(version, FORMAT):
        data = MIGRATIONS[older](data)
    return dict(data)


def from_text(text: str) -> AnyGame:
    if len(text) > MOST_TABLES and text.count("[") + text.count("{") > MOST_TABLES:
        raise BadFile(f"a save has at most {MOST_TABLES} lists and tables.")
    data, record = _as_written(text) or (_parse(text), None)
    try:
        file = read(data, _SaveFile, converter=CONVERTER)
        return _game(file, record or read(file.record, list[Entry], "record", CONVERTER))
    except UnknownRule:
        raise
    except BadFile as error:
        raise BadFile(f"this save is damaged: {error}") from None


def _as_written(text: str) -> tuple[Data, list[Entry]] | None:
    """Events and changes are most of a save, so they wait to be parsed if they are as written."""
    head, _, written = text.removesuffix("\n}\n").partition(_RECORD)
    with suppress(BadFile, TypeError, ValueError):
        data = _parse(f"{head}{_RECORD}[]}}")
        if data.get("checksum") == _checksum(written):
            lines = [_parts(line) for line in written[2:-3].split("\n")]
            briefs = _json("[" + "},".join(brief for brief, _ in lines) + "}]")
            record = [Entry(**b, **rest) for b, (_, rest) in zip(briefs, lines, strict=True)]
            if all(map(_is_well_formed, record)):
                return data, record
    return None


def _parts(line: str) -> tuple[str, Data]:
    brief, _, rest = line.partition(_EVENTS)
    events, _, changes = rest.removesuffix(",")[:-1].partition(_CHANGES)
    later = None if changes == "null" else Lazy(_changes, changes)
    return brief, {"events": Lazy(_events, events), "changes": later}


def _is_well_formed(entry: Entry) -> bool:
    """Anyone can work out a checksum, so it vouches for nothing that is used unchecked."""
    return (
        type(entry.order) is str
        and entry.order.isprintable()
        and type(entry.passed) is type(entry.computer) is bool
        and (entry.checkpoint is None or type(entry.checkpoint) is dict)
    )


def _changes(stored: str) -> Sequence[Any]:
    """Text that is no list is passed on as one change, which the history finds to be damaged."""
    with suppress(BadFile):
        if isinstance(changes := _json(stored), list):
            return changes
    return [stored]


def _events(stored: str) -> Sequence[Event]:
    try:
        return read(_json(stored), tuple[Event, ...], "events", CONVERTER)
    except BadFile as error:
        return [Event(EventKind.WARNING, f"The save's record of an order is damaged: {error}")]


def _game(file: _SaveFile, record: list[Entry]) -> AnyGame:
    if "game" in file.position:
        return _resumed(SideGame, file, record, lambda data, where, _: read_side_game(data, where))
    board = maps.read_board(file.map, file.own_map) if file.own_map else maps.shipped_map(file.map)
    return _resumed(
        War, file, record, lambda data, at, like: read_state(renewed(data, board), board, at, like)
    )


def implied_id(name: str, seed: int) -> str:
    """The id of a game whose save has none. All such saves of one game agree on it."""
    return hashlib.sha256(json.dumps([name, seed]).encode()).hexdigest()[:32]


def _names_a_file(order: str) -> bool:
    """Undo and redo give orders again, and a save must not make the game read a file."""
    return ".toml" in order.casefold()


def _resumed(
    kind: type[G], file: _SaveFile, record: list[Entry], position: Callable[[Data, str, Any], Any]
) -> G:
    state = position(file.position, "position", None)
    if not record:
        raise BadFile("its record is empty.")
    if any(face < 1 for faces in file.dice.scripts.values() for face in faces):
        raise BadFile("a scripted die has no such face.")
    for power, seat in file.seats.items():
        if seat.level not in ("", *LEVELS):
            raise BadFile(
                f'{power[:40]} is played by a computer of level "{seat.level[:40]}", '
                f"and the levels are {' and '.join(LEVELS)}."
            )
    anchor, redo = None, [] if any(map(_names_a_file, file.redo)) else file.redo
    if file.undo and not any(_names_a_file(e.order) for e in record[-file.undo.orders :]):
        if not 0 < file.undo.orders < len(record):
            raise BadFile("undo.orders goes back further than the record.")
        earlier = position(file.undo.position, "undo.position", state)
        anchor = Anchor(earlier, file.undo.orders)
    game = kind(file.name, state, file.dice, file.seats, record, redo, anchor=anchor)
    game.id = file.game_id or implied_id(file.name, file.dice.seed)
    if (roll := file.last_roll) and 0 < roll.orders < len(record):
        earlier = position(roll.position, "last_roll.position", state)
        game.last_roll = earlier, len(record) - roll.orders
    return game


def load(path: Path) -> AnyGame:
    with naming(path):
        return from_text(read_text(path))


def check_overwrite(path: Path) -> None:
    """Only a sound save is ever replaced: anything else may be all that is left of something."""
    with naming(path):
        exists = path.exists()
    if exists:
        try:
            load(path)
        except BadFile as error:
            raise BadFile(f"{error} It was left as it is: save under another name.") from None


def save(game: AnyGame, path: Path) -> None:
    check_overwrite(path)
    with naming(path):
        write_text(path, Writer().text(game))
