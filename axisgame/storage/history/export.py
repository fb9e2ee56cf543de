"""The log as a text file."""

from itertools import count
from pathlib import Path

from axisgame.core.events import Happening
from axisgame.core.files import naming, saves_folder
from axisgame.core.reading import printable
from axisgame.game import Game
from axisgame.model.names import slug

_OPENS = {Happening.BATTLE: True, Happening.RESULT: False, Happening.PHASE: False}


def log_text(game: Game) -> str:
    """Every event, under its turn and phase. A phase in which nothing happened is left out."""
    state = game.state
    lines = [game.name, f"Map: {state.board.title}"]
    if any(seat.name for seat in game.seats.values()):
        lines.append(f"Players: {', '.join(map(game.player, state.board.powers))}")
    if cards := state.rules.cards:
        lines.append(f"House rules now in force: {', '.join(c.title for c in cards.values())}")
    phase, fighting = "", False
    for event in (event for entry in game.record for event in entry.events):
        if event.kind is Happening.TURN:
            heading = event.text.rstrip(".")
            lines += ["", heading, "=" * len(heading)]
            phase = ""
        elif event.kind is Happening.PHASE:
            phase = event.text.rstrip(".")
        else:
            lines += [phase] * bool(phase)
            phase = ""
            inside = fighting and event.kind not in _OPENS
            lines.append(("    " if inside else "  ") + event.text)
        fighting = _OPENS.get(event.kind, fighting)
    return "".join(f"{printable(line)}\n" for line in lines)


def export_log(game: Game) -> Path:
    """Write the log in the saves folder, under a name that is free. Raises BadFile."""
    folder, text = saves_folder(), log_text(game)
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"{slug(game.name)}-log{f'-{number}' * (number > 1)}.txt"
        with naming(path):
            try:
                # Created exclusively, so that not even another window's file is replaced.
                file = path.open("x", encoding="utf-8")
            except FileExistsError:
                continue
            try:
                with file:
                    file.write(text)
            except OSError:
                path.unlink(missing_ok=True)
                raise
            return path
    raise AssertionError
