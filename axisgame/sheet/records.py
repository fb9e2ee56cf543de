"""Boxes and tracks for all that the program would otherwise remember."""

from collections.abc import Iterable, Iterator, Sequence

from axisgame.engine.counters import COUNTER
from axisgame.model.phrases import amount, listed, sentence
from axisgame.model.state import State
from axisgame.rules.language import counters
from axisgame.rules.language.file import Effect, Per
from axisgame.sheet.document import BOX, Markup, Section, bold, boxes, joined, table, titled
from axisgame.sheet.in_play import InPlay, parts

_LONGEST_TRACK, _ROUNDS, _BLANK_ROWS, _BLANK_COLUMNS = 16, 20, 4, 12


def _holders(rule: InPlay, per: Per, only: Sequence[str] = ()) -> list[str]:
    """A blank stands for a region, which the players write in."""
    board = rule.rules.board
    named = rule.context.only_powers(tuple(only)) if only else None
    powers = [power for power in board.powers if not named or power in named]
    sides = list(dict.fromkeys(board.powers[power].side for power in powers))
    return {Per.POWER: powers, Per.SIDE: sides, Per.GAME: ["All"]}.get(per, [""] * _BLANK_ROWS)


def _grid(heading: str, holders: Iterable[str], start: object = "") -> Markup:
    """Room to write each new figure after the last."""
    rows = ([holder, start, *[""] * (_BLANK_COLUMNS - 1)] for holder in holders)
    return table([heading, *[""] * _BLANK_COLUMNS], rows, " " + "c" * _BLANK_COLUMNS)


def _counters(rule: InPlay) -> Iterator[Markup]:
    for name, written in rule.file.counters.items():
        if written.each_turn and written.hidden:
            continue
        counter = counters.declared(rule.context, name)
        effects = (each for each in parts(rule.file) if isinstance(each, Effect))
        only_spent = not any(name in (*each.add, *each.set) for each in effects)
        span = range(counter.least, (counter.start if only_spent else counter.most) + 1)
        holders, whose = _holders(rule, counter.per, written.powers), counter.per.title()
        about = f"It starts at {counter.start}" + " in every turn" * counter.each_turn
        about += f", and goes no higher than {counter.most}" * (written.most is not None)
        if len(span) <= _LONGEST_TRACK:
            rows = ([holder, *[BOX] * len(span)] for holder in holders)
            track = table([whose, *span], rows, " " + "c" * len(span))
        else:
            track = _grid(whose, holders, counter.start)
        yield titled(_title(rule, counter.title), f"{about}.", track)
    coded = [counter for term, counter in rule.rule.clauses if term is COUNTER]
    for each in (each for each in coded if each.badge):
        blank = _holders(rule, Per.REGION)
        yield titled(_title(rule, each.name.replace("_", " ")), _grid("Region", blank))
    # A hand of cards is ticked in its deck. Code does not say for whom the rest are kept.
    if not any(each.known_to for each in coded):
        unplaced = ([sentence(each.name), ""] for each in coded if not each.badge)
        yield titled(rule.card.title, table(["Count", "For whom or where, and how much"], unplaced))


def _title(rule: InPlay, what: str) -> str:
    title = rule.card.title
    return what if what.startswith(title) else f"{title}: {what}"


def _uses(rule: InPlay) -> Iterator[list[object]]:
    """What can happen only so often in a game, and what lasts for a while."""
    orders = ((order.title or verb, order) for verb, order in rule.file.orders.items())
    triggers = ((f"when: {listed(each.on, 'or')}", each) for each in rule.file.triggers)
    for what, timed in (*orders, *triggers):
        if timed.times and timed.times.a_game is not None:
            most = rule.context.number("a_game", timed.times.a_game)
            holders = _holders(rule, timed.times.per, timed.powers)
            row = BOX * most if most <= _LONGEST_TRACK else f"____ of {most}"
            ticks = (f"{row} {holder or '________'}" for holder in holders)
            often = "once" if most == 1 else amount(most, "time")
            yield [
                rule.card.title,
                f"{sentence(what)}, {often} a game",
                joined(ticks, " \N{EN SPACE}"),
            ]
    for name in sorted(rule.context.lasting):
        yield [rule.card.title, sentence(name.replace("-", " ")), boxes(["in effect"])]


def _decks(state: State) -> Iterator[Markup]:
    cards = state.rules.events.values()
    for side in dict.fromkeys(card.side for card in cards):
        deck = enumerate((card for card in cards if card.side == side), 1)
        rows = (
            [n, bold(c.title), c.text, listed(c.powers, "or") or "Any", BOX, BOX] for n, c in deck
        )
        headings = ["No.", "Card", "Effect", "Player", "Drawn", "Played"]
        yield titled(f"The deck of the {side}", table(headings, rows, "c   cc"))


def cards(state: State) -> Section:
    return Section("Cards", "cards", list(_decks(state)))


def records(state: State, rules: Sequence[InPlay]) -> Section:
    numbers = range(1, _ROUNDS + 1)
    rows = ([power, *[""] * _ROUNDS] for power in state.board.powers)
    rounds = table(["Round", *numbers], rows, " " + "c" * _ROUNDS)
    tracks = [track for rule in rules for track in _counters(rule)]
    return Section("Keeping count", "tracks", [titled("Cash as each turn ends", rounds), *tracks])


def ticks(rules: Sequence[InPlay]) -> Section:
    rows = [row for rule in rules for row in _uses(rule)]
    return Section("To tick off", "ticks", [table(["Rule", "What", "Tick"], rows)])
