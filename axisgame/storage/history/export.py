"""The log as a text file."""

from pathlib import Path

from axisgame.core.events import EventKind
from axisgame.core.files import saves_folder, write_new
from axisgame.core.reading import printable
from axisgame.games.war import War
from axisgame.model.names import slug

_OPENS = {EventKind.BATTLE: True, EventKind.RESULT: False, EventKind.PHASE: False}


def log_text(game: War) -> str:
    """Every event, under its turn and phase. A phase in which nothing happened is left out."""
    state = game.state
    lines = [game.name, f"Map: {state.board.title}"]
    if any(seat.name or seat.level for seat in game.seats.values()):
        lines.append(f"Players: {', '.join(map(game.player, state.board.turns))}")
    if cards := state.rules.house_rules:
        lines.append(f"House rules now in force: {', '.join(c.title for c in cards.values())}")
    phase, fighting = "", False
    for event in (event for entry in game.record for event in entry.events):
        if event.kind is EventKind.TURN:
            heading = event.text.rstrip(".")
            lines += ["", heading, "=" * len(heading)]
            phase = ""
        elif event.kind is EventKind.PHASE:
            phase = event.text.rstrip(".")
        else:
            lines += [phase] * bool(phase)
            phase = ""
            inside = fighting and event.kind not in _OPENS
            lines.append(("    " if inside else "  ") + event.text)
        fighting = _OPENS.get(event.kind, fighting)
    return "".join(f"{printable(line)}\n" for line in lines)


def export_log(game: War) -> Path:
    """Write the log in the saves folder, under a name that is free. Raises BadFile."""
    return write_new(saves_folder(), f"{slug(game.name)}-log", ".txt", log_text(game))
