"""Going to a region by the letters put on the map, or by its name."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from string import ascii_lowercase

from rich.text import Text

from axisgame.model import names
from axisgame.model.names import Fit
from axisgame.storage.maps import drawing_of
from axisgame.tui.game.layout import GameLayout
from axisgame.tui.map import palette
from axisgame.tui.map.palette import JUMP, WHITE
from axisgame.tui.style.theme import glued
from axisgame.tui.widgets.keys import Key

_RARE_FIRST = "xqzvjyfdlohtbpuakgrnimcwse"  # at the start of a region's name


def letters_for(titles: Sequence[str]) -> list[str]:
    """One letter of its own for as many as can have one, the first first; two for the rest.

    >>> letters_for(["Karelia", "Kazakh", "Ukraine"])
    ['k', 'a', 'u']
    """
    count = len(ascii_lowercase)
    leads = _RARE_FIRST[: max(0, ceil((len(titles) - count) / (count - 1)))]
    free = [c for c in ascii_lowercase if c not in leads]
    singles = len(free)
    free += [lead + c for lead in leads for c in ascii_lowercase]
    found = [""] * min(len(titles), len(free))
    # Initials are given out first, so that no other name takes one for its second letter.
    for depth in 1, 99:
        for index, title in enumerate(titles[: len(found)]):
            pool = [each for each in free if (len(each) == 1) == (index < singles)]
            own = [each for c in names.plain(title)[:depth] for each in pool if each[-1] == c]
            if not found[index] and (choices := own + pool * (depth > 1)):
                found[index] = choices[0]
                free.remove(choices[0])
    return found


def start_jump(screen: GameLayout) -> None:
    stops, drawing = screen.mode.stops(), drawing_of(screen.session.state.board)
    titles = [drawing.short_name(name) for name in stops]
    _label(screen, dict(zip(stops, letters_for(titles), strict=False)))
    if not stops:
        screen.refuse("There is nowhere to jump to now.")


def _label(screen: GameLayout, letters: dict[str, str]) -> None:
    screen.letters = letters
    screen.redraw()
    if letters:
        screen.draw()  # to know which are out of view
    drawing, style = drawing_of(screen.session.state.board), palette.style(WHITE, JUMP, True)
    unseen = [
        Text.assemble((typed, style), glued(f" {drawing.short_name(name)}"))
        for name, typed in letters.items()
        if name not in screen.map.labels and not screen.map.camera.shows(name)
    ]
    screen.tell(Text("  ").join([Text("Out of view:"), *unseen]) if unseen else "")


def jump_keys(screen: GameLayout) -> list[Key]:
    """A capital letter only moves the cursor."""

    def typed(letter: str, act: bool) -> None:
        left = {name: rest[1:] for name, rest in screen.letters.items() if rest[0] == letter}
        if not left:
            _label(screen, screen.letters)
            return
        region = next((name for name, rest in left.items() if not rest), None)
        _label(screen, {} if region else left)
        if region:
            screen.go_to(region)
            (screen.mode.jumped if act else screen.mode.named)(region)

    stay = partial(_label, screen, screen.letters)
    return [
        Key("a–z", "Go there", stay, pinned=True),
        Key("A–Z", "Only look", stay, pinned=True),
        Key(
            "escape,enter,space,tab,up,down,left,right", "Cancel", partial(_label, screen, {}), True
        ),
        *(Key(c, "", partial(typed, c, True)) for c in ascii_lowercase),
        *(Key(c.upper(), "", partial(typed, c, False)) for c in ascii_lowercase),
    ]


def ask_for_a_name(screen: GameLayout, text: str = "") -> None:
    def typing(text: str) -> None:
        found, sure = _places(screen, text)
        screen.tell("  ·  ".join(found[:6]) if sure or not found else f"Did you mean {found[0]}?")

    def entered(text: str) -> None:
        if found := _places(screen, text)[0]:
            screen.go_to(found[0])
            screen.mode.named(found[0])
        else:
            ask_for_a_name(screen, text)
            screen.refuse(f'There is no region called "{text[:60]}".')

    screen.typing.open("Go to", "a few letters of a region's name", entered, text, changed=typing)


def _places(screen: GameLayout, text: str) -> tuple[list[str], bool]:
    """What some letters could mean, the likeliest first; and whether that is more than a guess."""
    board, mode = screen.session.state.board, screen.mode
    lit, near = mode.marks(), board.distances(screen.map.cursor)
    found = names.regions_like(board, text, drawing_of(board).short_name)

    def rank(name: str) -> tuple[int, ...]:
        fit, astray = found[name], board.is_sea(name) != mode.prefers_sea
        return astray, fit > Fit.WHOLE, name not in lit, fit, near.get(name, len(near))

    return sorted(found, key=rank), Fit.GUESS not in found.values()
