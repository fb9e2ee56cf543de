"""The race's rules, as a player reads them in a game."""

from axisgame.model.phrases import listed
from axisgame.side_games.race.pieces import LENGTHS, PIECES, URANIUM
from axisgame.side_games.race.state import Part, Race


def chapters(race: Race) -> dict[str, str]:
    length = LENGTHS[race.length]
    counters = listed(map(str, length.counters[str(len(race.programmes))]))
    parts = {
        Part.VICTORY: (
            "The aim",
            f"The first to {race.target} points wins at once, and only bombs score."
            + f" This is the {race.length} game. {length.text}" * (race.left is None),
        ),
        Part.BUILD: (
            "Building a bomb",
            "Put the engineers and scientists that one of your designs asks for on it, and pay "
            "its uranium or plutonium. It scores at once.",
        ),
        Part.TEST: (
            "Testing",
            "Once in a game, set off a plutonium bomb that you have built. You lose its points, "
            f"and take the highest counter left of {counters}. All your other plutonium bombs, "
            "earlier or later, then score their higher value.",
        ),
        Part.LOAD: (
            "Loading",
            f"Pay a built bomb's loading cost and a bomber, for {PIECES.load_points} more points. "
            "A bomb is loaded only once.",
        ),
    }
    return dict(chapter for part, chapter in parts.items() if part in race.parts) | {
        "A turn": "Either place workers, or retrieve them all. Placing is at most one space of "
        "the main board, and then any of your buildings. Bomb actions come at any point in it. A "
        "place stays blocked until its workers are retrieved.",
        "Workers": f"You keep up to {PIECES.most_workers} each of laborers, engineers and "
        "scientists. Any more are contractors from a shared pool, and leave when you retrieve.",
        "Fuel": "Mines give yellowcake. Cascades turn it into uranium, and piles into plutonium. "
        f"You hold up to {PIECES.tracks[URANIUM]} of each fuel.",
        "The market": "A worker at the Building Site, which is never blocked, buys a building; "
        f"an engineer pays ${PIECES.engineer_saves} less. It can be used at once, and the rest "
        "slide down to cheaper places.",
        "Designs": "At the Drawing Office you draw one more than there are programmes, pick one, "
        "pass the rest round, and keep the last.",
        "Air strikes": "From Air Command: lose a fighter for each of the target's, which are lost "
        "too, and spend a bomber for each point of damage. A damaged building is idle until the "
        f"Repair Gang mends it, {PIECES.repairs} points a visit.",
        "Spies": f"Each visit to the Spy Ring adds a spy, up to {PIECES.most_spies}. That turn "
        "you may use a rival's building for each. They stay until either of you retrieves.",
        "Credit": "The three bomb actions are after The Manhattan Project, by Brandon Tibbetts. "
        "The board, the cards, the short game and all their figures are ours.",
    }
