"""The computer as a pilot. Worth is counted in boxes of damage; the figures come from trials."""

from functools import cache

from axisgame.side_games.air import changes, flight, gunnery, hexes, shots
from axisgame.side_games.air.hexes import Hex
from axisgame.side_games.air.orders import (
    ALL,
    BREAK_OFF,
    CEASE,
    CHANGES,
    HOLD,
    HOLLYWOOD,
    MANOEUVRES,
    STRAIGHT,
    Order,
    Question,
)
from axisgame.side_games.air.shots import Shot
from axisgame.side_games.air.state import IMPULSES, Aircraft, Fate, Fight, Side

_HORIZON = 12  # moves
_A_MOVE = 0.14  # what being one move further from a shot costs
_STRAYING = 0.25  # what an escort loses for each hex from the bombers
_LEAST_SHOT = 0.35


def choose(fight: Fight, asked: Question) -> Order:
    planes = fight.still_flying(asked.names)
    if asked.verb == "shoot":
        best = max(shots.shots(fight, planes[0]), key=_worth)
        return best.order if _worth(best) >= _LEAST_SHOT else CEASE
    wish = steering if asked.verb == "steer" else changing
    how = wish(fight, planes[0])
    together = planes[0].is_bomber and planes[1:] and all(wish(fight, p) == how for p in planes[1:])
    return Order(asked.verb, ALL if together else planes[0].name, how)


def _worth(shot: Shot) -> float:
    target = shot.target
    if not target.is_bomber:
        return shot.boxes * (0.3 if target.side is Side.RAIDERS else 1.2)
    focus = 1 + 0.1 * target.hits
    if shot.aim:
        # Hits in one area cripple sooner than hits spread over five.
        short = (target.kind.size(shot.aim) + 1) // 2 - target.damage.get(shot.aim, 0)
        focus = sum(target.kind.boxes) / 5.5 / max(1.5, short if target.loaded else 4)
    return shot.boxes * focus * (1 if target.loaded else 0.4)


@cache
def _moves_to_line_up() -> dict[tuple[int, int, int], int]:
    """For each place and facing, how many plain moves it takes to be at 0, 0 facing east."""
    found = {(0, 0, 0): 0}
    for q, r, facing in (queue := [(0, 0, 0)]):
        if (moves := found[q, r, facing]) == _HORIZON:
            break
        for name, (way, turn) in flight.PATHS.items():
            before = (facing - turn) % 6
            pose = (*hexes.step((q, r), before + way, -1), before)
            if name not in flight.HARD and pose not in found:
                found[pose] = moves + 1
                queue.append(pose)
    return found


def _moves_to_a_shot(plane: Aircraft, quarry: Aircraft) -> float:
    """From astern or from ahead, if the quarry flies straight on."""
    table, pace = _moves_to_line_up(), quarry.speed / plane.top_speed
    q, r = hexes.seen_from(quarry.place, quarry.facing, plane.place)
    facing = (plane.facing - quarry.facing) % 6
    for moves in range(1, _HORIZON):
        ahead = q - round(moves * pace)
        astern = table.get((ahead + 1, r, facing), 99)
        head_on = table.get((2 - ahead, -r, (facing + 3) % 6), 99) if quarry.is_bomber else 99
        if (least := min(astern, head_on)) <= moves:
            return moves + 0.1 * least
    lead: Hex = hexes.step(quarry.place, quarry.facing, 3)
    return _HORIZON + hexes.distance(hexes.step(plane.place, plane.facing), lead)


def _quarry(fight: Fight, plane: Aircraft) -> Aircraft | None:
    bombers = fight.bombers()

    def remoteness(enemy: Aircraft) -> float:
        far = hexes.distance(plane.place, enemy.place) + abs(plane.height - enemy.height)
        if not enemy.is_bomber:
            danger = min(
                (hexes.distance(enemy.place, b.place) for b in bombers if b.loaded), default=0
            )
            return far / 2 + danger + 5 * (not enemy.bursts)
        company = sum(hexes.distance(enemy.place, other.place) <= 1 for other in bombers)
        return far + 7 * (not enemy.loaded) - 0.6 * enemy.hits + 0.8 * company

    enemies = bombers if plane.side is Side.INTERCEPTORS else fight.flying(Side.INTERCEPTORS)
    return min(enemies, key=remoteness, default=None)


def _bomber_steering(plane: Aircraft) -> str:
    """For the target; or with no load, for the nearest edge."""
    wanted = 0
    if not plane.loaded and hexes.TARGET - hexes.column(plane.place) > 4:
        wanted = 1 if plane.r < hexes.ROWS // 2 else 5
    turn = (wanted - plane.facing) % 6
    how = STRAIGHT if not turn else "left" if turn < 3 else "right"
    return STRAIGHT if flight.fault(plane, how) else how


def steering(fight: Fight, plane: Aircraft) -> str:
    if plane.is_bomber:
        return _bomber_steering(plane)
    quarry, bombers = _quarry(fight, plane), fight.bombers()
    near = [
        e
        for e in fight.flying()
        if e.side is not plane.side and hexes.distance(e.place, plane.place) <= 3
    ]
    charges = [hexes.step(b.place, b.facing) for b in bombers if b.loaded]
    bombers = [b for b in bombers if hexes.distance(b.place, plane.place) <= 3]
    taken = {other.place for other in fight.flying()}
    caution = (0.6 + 0.4 * plane.hits) * IMPULSES / plane.speed

    def merit(how: str) -> float:
        there = flight.after(plane, how)
        if there.fate is not Fate.FLYING:
            return -9.0 if plane.bursts else 0.0
        value = max(map(_worth, shots.shots(fight, there, near)), default=0.0)
        if threat := gunnery.threat(fight, there, bombers):
            value -= caution * threat.hits / threat.sides
        for enemy in near:
            if enemy.bursts and shots.bears(enemy, there):
                value -= 0.25 if how in flight.EVASIVE else 0.4
        if quarry and plane.bursts:
            value -= _A_MOVE * _moves_to_a_shot(there, quarry)
            value -= 0.3 * max(0, abs(there.height - quarry.height) - 1)
        if plane.side is Side.RAIDERS and charges:
            value -= _STRAYING * max(0, min(hexes.distance(there.place, b) for b in charges) - 1)
        # Sharing a hex does no harm, but is hard to read.
        value -= 0.04 * (there.place in taken)
        cornered = not hexes.on_field(hexes.step(there.place, there.facing))
        return round(value - 0.12 * (how in flight.HARD) - 0.3 * cornered, 6)

    return max((how for how in MANOEUVRES if not flight.fault(plane, how)), key=merit)


def changing(fight: Fight, plane: Aircraft) -> str:
    legal = [how for how in CHANGES if not changes.fault(fight, plane, how)]
    wishes = ["dive 3", "dive 2", "dive 1"] * bool(plane.fires)
    if plane.crippled:
        # It keeps what height it can, since the Hollywood manoeuvre is a last resort.
        wishes = [*wishes * (plane.height > 2), *["dive 1", HOLLYWOOD] * plane.must_dive]
    elif not plane.is_bomber:
        wishes += _fighter_wishes(fight, plane)
    return next((how for how in wishes if how in legal), HOLD)


def _fighter_wishes(fight: Fight, plane: Aircraft) -> list[str]:
    quarry = _quarry(fight, plane)
    if not quarry or plane.hits >= 4:
        return [BREAK_OFF]
    above = plane.height - quarry.height
    if above > 1 or (above and plane.speed < plane.top_speed - 1 and above > 0):
        return ["dive 2"] * (above > 2) + ["dive 1"]
    if above < -1:
        return ["climb", "faster"]
    q, r = hexes.seen_from(quarry.place, quarry.facing, plane.place)
    if (
        -2 <= q < 0
        and abs(r) <= 1
        and plane.facing == quarry.facing
        and plane.speed > quarry.speed + 1
    ):
        return ["climb"] * (above < 1) + ["slower"]
    return ["faster", *["climb"] * (above < 0)]
