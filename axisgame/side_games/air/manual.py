"""The air battle's rules, as a player reads them in a fight."""

from axisgame.side_games.air.changes import FOR_EACH_LEVEL, LIGHTENED, PUT_OUT
from axisgame.side_games.air.gunnery import RANGE
from axisgame.side_games.air.state import IMPULSES, LAST_TURN, SCORING, Fight, Part

_PARTS = {
    Part.GUNNERY: f"In every impulse the gunners roll a die at each interceptor within {RANGE} "
    "hexes and a level of a bomber, and hit on a 1. The die is smallest astern. Each sound bomber "
    "beside the target takes 1 from a fighter's roll, up to 3.",
    Part.BIG_TARGET: "A fighter adds 1 for each of a bomber's engines, unless it has 30mm cannon.",
    Part.HEAVY_CANNON: "A hit by 30mm cannon marks two of a bomber's boxes.",
    Part.SKILLED_PILOTS: "An experienced pilot or an ace may choose the area, with no bonus for "
    "engines: the crew head-on, the fuel from dead astern, the engines from either. It misses if "
    "the bomber rolls a 10.",
    Part.CRIPPLED: "A bomber with half of any area marked is crippled: it drops its load, loses 1 "
    "speed, shoots worse, and must dive once.",
    Part.HOLLYWOOD: "The Hollywood manoeuvre is a try at holding height instead: a d10, with "
    f"{LIGHTENED} for a load dropped this turn, must reach its hits, the engines' counted twice. "
    "On a 1 it breaks up.",
    Part.FIRES: "A bomber that fails to put out a fire marks another box, and flies on.",
}


def chapters(fight: Fight) -> dict[str, str]:
    goal = f" {SCORING} The raiders win with {fight.par} points or more." * bool(fight.par)
    found = {
        "The aim": "Bombers (B) fly east to the target with their escorts (E), and interceptors "
        f"(F) try to stop them.{goal} The fight ends when no bomber is left on the field, or after "
        f"{LAST_TURN} turns. Once the last interceptor has gone, loaded bombers that are not "
        "burning reach the target.",
        "A turn": f"A turn is {IMPULSES} impulses and a change phase. An aircraft moves in as many "
        "impulses as it has speed. In each, bombers move first and then fighters, the better "
        "pilots later; then fighters that have moved may fire, the better pilots first.",
        "Moving": "A move is one hex: straight on, with a turn of a sixth of a circle, or with a "
        "roll to one side. Most bombers cannot roll, and fly straight between turns. At speed 3 "
        "or more, and for 1 speed, an agile fighter may turn tightly, and any but a green pilot "
        "may half loop, to face about a level higher; but not twice running.",
        "Fire": "A fighter's arc is the hex ahead and the three beyond it, within a level. It "
        "spends a burst, and rolls a d10 against the target's d10. Beating it is a hit; by 4, "
        "two; by 7, three. Firepower, skill, closeness, height and a shot from behind help. A "
        "shot from the side, a target that is evading and an enemy fighter nearby hinder.",
        "Damage": "Each hit marks a box in the crew, fuel, engines, wings or fuselage, and a full "
        "area brings the aircraft down. Hits in the fuel or the engines may start a fire. In the "
        f"change phase it goes out on a d10 of {PUT_OUT} or more, with {FOR_EACH_LEVEL} added for "
        "each level dived; otherwise the aircraft is lost.",
        "The change phase": "An aircraft holds, goes 1 faster or slower, climbs a level for 1 "
        "speed, or dives and gains speed. A fighter may break off, and goes home when its bursts "
        "are spent.",
        "Bombers": "\n".join(f"· {text}" for part, text in _PARTS.items() if part in fight.parts),
        "Credit": "The bomber rules are after Paul Hannah and David Schueler. The flight rules "
        "and every figure are ours.",
    }
    return {heading: text for heading, text in found.items() if text}
