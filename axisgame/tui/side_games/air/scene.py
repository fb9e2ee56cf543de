"""A fight as a picture: the aircraft, where a manoeuvre leads, arcs and the gunners' reach."""

from collections.abc import Sequence

from attrs import evolve
from rich.style import Style

from axisgame.side_games.air import gunnery, hexes, shots
from axisgame.side_games.air.hexes import Hex
from axisgame.side_games.air.state import Aircraft, Fate, Fight
from axisgame.tui.side_games.air.cards import COLOURS
from axisgame.tui.side_games.air.field import Face, Sky
from axisgame.tui.side_games.air.options import Option
from axisgame.tui.style.theme import GOLD, on_colour

ARROWS = "→↗↖←↙↘"
_ARC, _OTHER_WAY, _GHOST, _AIMED = "#2f6b4a", "#3a5a7c", "#8a7434", "#f4f1e8"
_SIGN = on_colour("#46422a")
_DANGER = {8: "#5e2433", 10: "#4c2640", 12: "#3c2a4c", 20: "#2e2f55"}


def _face(plane: Aircraft, ground: str, note: str = "") -> Face:
    state = "▲" if plane.fires else "✗" if plane.crippled else " "
    lines = f"{plane.name}{state}{ARROWS[plane.facing]}", note or f"h{plane.height} s{plane.speed}"
    return Face(ground, lines, on_colour(ground))


def _gunners(fight: Fight, plane: Aircraft) -> dict[Hex, Face]:
    """The die that would be rolled at it in each hex, at its height."""
    found, bombers = {}, fight.bombers()
    span = range(-gunnery.RANGE, gunnery.RANGE + 1)
    for q, r in {(b.q + q, b.r + r) for b in bombers for q in span for r in span}:
        if threat := gunnery.threat(fight, evolve(plane, q=q, r=r), bombers):
            found[q, r] = Face(
                _DANGER[threat.sides], ("", f"d{threat.sides}"), Style(color="#d9a7a0")
            )
    return found


def sky(
    fight: Fight,
    hand: Sequence[Aircraft],
    listed: Sequence[Option] = (),
    chosen: Option | None = None,
) -> Sky:
    middle = hexes.ROWS // 2
    faces = {
        hexes.at(hexes.TARGET, row): Face(lines=("target", ""))
        for row in (middle - 3, middle, middle + 3)
    }
    ghosts = list(chosen.after) if chosen else []
    aiming = [plane for plane in (ghosts or hand)[:1] if plane.bursts and plane.fate is Fate.FLYING]
    faces |= _gunners(fight, (ghosts or hand)[0]) if hand and not hand[0].is_bomber else {}
    for plane in aiming:
        for place in hexes.arc(plane.place, plane.facing):
            faces[place] = evolve(faces.get(place, Face(lines=("·", ""))), ground=_ARC)
    for there in (option.after[0] for option in listed if len(hand) == 1 and option.after):
        below = faces.get(there.place, Face()).lines[1]
        faces[there.place] = Face(_OTHER_WAY, (ARROWS[there.facing], below), on_colour(_OTHER_WAY))
    faces |= {ghost.place: _face(evolve(ghost, name="to"), _GHOST) for ghost in ghosts}
    chances = {s.target.name: s for plane in aiming for s in shots.shots(fight, plane) if not s.aim}
    in_hand = {plane.name for plane in hand}
    stacks: dict[Hex, list[Aircraft]] = {}
    for plane in sorted(
        fight.flying(), key=lambda p: (p.name in in_hand, p.name in chances, p.is_bomber)
    ):
        stacks.setdefault(plane.place, []).append(plane)
    for place, (*under, plane) in stacks.items():
        ground, note = COLOURS[plane.side], f"+{under[-1].name}" if under else ""
        note += "…" * (len(under) > 1)
        if plane.name in chances:
            note = f"{chances[plane.name].chance:.0%}"
            ground = _AIMED if chosen and chosen.target == plane.name else ground
        if plane.name in in_hand:
            ground = GOLD
        elif any(ghost.place == place for ghost in ghosts):
            ground, note = _GHOST, f"+{ghosts[0].name}{ARROWS[ghosts[0].facing]}"
        faces[place] = _face(plane, ground, note)
    watched = [*hand, *fight.bombers(), *fight.aircraft.values()][0]
    centre = watched.place
    beacons = [(p.place, p.name, on_colour(COLOURS[p.side])) for p in fight.flying()]
    beacons.append((hexes.at(hexes.TARGET, centre[1]), "target", _SIGN))
    return Sky(faces, centre, beacons, [p.place for p in fight.flying()])
