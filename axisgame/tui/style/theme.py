"""The colours and small pieces of text that all screens share. Text is never markup here."""

from collections.abc import Iterable

from attrs import frozen
from rich.console import Console, ConsoleOptions, RenderResult
from rich.style import Style
from rich.text import Text
from textual.theme import Theme

from axisgame.core.dice import Throw
from axisgame.core.full_stops import SECOND_STOP
from axisgame.games.side_view import SideView
from axisgame.model import phrases
from axisgame.model.board import Board
from axisgame.model.decisions import Group, Tag
from axisgame.model.ruleset import RuleSet
from axisgame.tui.map import palette

GOLD = "#e9c46a"
QUIET = "#8d9bad"
GOOD = "#8fcf86"
BAD = "#f28b7d"
SEAT_COLOURS = ("#b04640", "#3f6fb5", "#3f8a4a", "#b8923a", "#8a5bb0")  # in a side game
CURSOR = Style(color="#ffffff", bgcolor="#2c4763", bold=True)
BUTTON = Style(color="#e6ebf1", bgcolor="#35506e")
_GLUE = "\ue000"
_MANY_DICE = 10
_HIT = Style(color="#ffffff", bgcolor="#c8372d", bold=True)
_DIE = Style(color="#1b2430", bgcolor="#c9d1da")

THEME = Theme(
    name="axisgame",
    primary="#4f7cac",
    accent=GOLD,
    foreground="#e6ebf1",
    background="#0d1621",
    surface="#131f2d",
    panel="#1c2c3f",
    warning=GOLD,
    error="#c8372d",
    success=GOOD,
    dark=True,
)


LIGHT_THEME = Theme(
    name="axisgame-light",
    primary="#3b6ea5",
    accent="#8a5a00",
    foreground="#1b2430",
    background="#f4f1e8",
    surface="#fbf9f3",
    panel="#e2ddcf",
    error="#c8372d",
    dark=False,
)


def banner(board: Board, power: str) -> Style:
    return on_colour(board.owners[power].colour)


def on_colour(colour: str) -> Style:
    """Legible text on it."""
    ink = "#{:02x}{:02x}{:02x}".format(*palette.ink_on(palette.rgb(colour)))
    return Style(color=ink, bgcolor=colour, bold=True)


def tint(board: Board, power: str) -> str:
    return lightened(board.owners[power].colour) if power in board.owners else ""


def lightened(colour: str) -> str:
    """Enough to write with."""
    light = palette.mix(palette.rgb(colour), (255, 255, 255), 0.35)
    return "#{:02x}{:02x}{:02x}".format(*light)


def chip(board: Board, power: str, label: str = "") -> Text:
    style = banner(board, power) if power in board.owners else ""
    return Text.assemble((f" {label or power} ", style))


def dice(throw: Throw) -> Text:
    """The faces as rolled. A hit has brackets as well as colour; many dice are packed close."""
    if throw.count > _MANY_DICE:
        hits = " ".join(str(face) for face in throw.faces if throw.is_hit(face))
        misses = " ".join(str(face) for face in throw.faces if not throw.is_hit(face))
        faces = [Text(f"[{hits}]", _HIT)] * bool(hits) + [Text(misses, _DIE)]
    else:
        faces = [
            Text(f"[{face}]", _HIT) if throw.is_hit(face) else Text(glued(f" {face} "), _DIE)
            for face in throw.faces
        ]
    unrolled = ((throw.sure, "sure"), (throw.counted, "hit"))
    told = [Text(glued(f"[{count} {word}]"), _HIT) for count, word in unrolled if count]
    return Text(" ").join(told + faces)


def thrown(throw: Throw) -> Text:
    """A throw with its roller and purpose."""
    need = f" {'≥' if throw.or_more else '≤'}{throw.need}" * bool(throw.need)
    return Text.assemble((f"{throw.roller} {throw.purpose}{need} ", QUIET), dice(throw))


def group_label(rules: RuleSet, group: Group, among: Iterable[Group], own: str) -> Text:
    """A group's name, with whatever tells it from like units."""
    like = [other for other in among if other.kind == group.kind]
    each = (t if isinstance(t, Tag) else Tag(t) for t in group.tags)
    tags = [t.label for t in each if t.always_shown or any(t not in g.tags for g in like)]
    name = phrases.noun(rules, len(group.units), group.kind)
    label = Text(name if group.owner == own else f"{group.owner} {name}")
    return label.append(f" {', '.join(tags)}", QUIET) if tags else label


def brief(names: str) -> str:
    """Region names for a narrow panel."""
    return names.replace(" Sea Zone", " SZ")


def glued(text: str) -> str:
    """Words that `Wrapped` keeps on one line."""
    return text.replace(" ", _GLUE)


def unglued(text: str) -> str:
    return text.replace(_GLUE, " ")


@frozen
class Wrapped:
    """Text that breaks between glued phrases. Rich would break at a no-break space."""

    text: Text

    def rows(self, console: Console, width: int) -> list[Text]:
        rows = list(with_one_stop(self.text).wrap(console, width))
        for row in rows:
            row.plain = unglued(row.plain)
        return rows

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from self.rows(console, options.max_width)


def with_one_stop(text: Text) -> Text:
    while stop := SECOND_STOP.search(text.plain):
        text = text[: stop.start()] + text[stop.end() :]
    return text


def lines(parts: Iterable[Text]) -> Text:
    return Text("\n").join(parts)


def seat_colour(side: SideView, seat: str) -> str:
    return (
        side.colours.get(seat) or SEAT_COLOURS[list(side.players).index(seat) % len(SEAT_COLOURS)]
    )
