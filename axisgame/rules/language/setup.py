"""A rule's changes to the opening position and to the board's borders."""

from collections.abc import Callable, Iterator, Mapping
from itertools import permutations

from attrs import evolve

from axisgame.core.events import Event, EventKind, Tally
from axisgame.core.reading import under
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control, research, setup, validation
from axisgame.engine.operations import Play, pay
from axisgame.engine.terms import Viewer
from axisgame.model import names, phrases
from axisgame.model.board import Board
from axisgame.model.displays import Figure
from axisgame.model.picks import read_force
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.rules.language.context import Context
from axisgame.rules.language.expressions import Names
from axisgame.rules.language.file import BordersTable, Number, SetupTable, in_play


def redrawn(board: Board, table: BordersTable) -> Board:
    regions = dict(board.regions)
    for key, pairs in (("join", table.join), ("cut", table.cut)):
        for number, pair in enumerate(pairs, start=1):
            with under(f"borders.{key}[{number}]"):
                ends = {names.region(board, name) for name in in_play(pair, regions)}
                if len(pair) != 2 or len(ends) < len(in_play(pair, regions)):
                    raise Refusal("a border is between two regions.")
                for end in ends if len(ends) == 2 else ():
                    near = [name for name in regions[end].adjacent if name not in ends]
                    near += ends - {end} if key == "join" else ()
                    if not near:
                        raise Refusal(f"{end} would then border nothing.")
                    regions[end] = evolve(regions[end], adjacent=tuple(near))
    return evolve(board, regions=regions, printed=board.printed or board)


def reordered(board: Board, order: Names) -> Board:
    with under("turn_order"):
        named = [names.power(board, name) for name in order]
        named = [name for name in named if name not in board.minors]
        if sorted(named) != sorted(board.turns):
            raise Refusal(f"name each of {phrases.listed(board.turns)} once.")
    powers = {name: board.powers[name] for major in named for name in board.playing(major)}
    return evolve(board, powers=powers, printed=board.printed or board)


def border_notes(
    context: Context, table: BordersTable
) -> Callable[[State, Viewer], Iterator[Figure]]:
    """The drawing stays as printed, so each region's panel says what has changed."""
    board = context.board
    printed, notes = board.printed or board, dict[str, list[str]]()
    for pair in (*table.join, *table.cut):
        ends = [names.region(board, name) for name in in_play(pair, board.regions)]
        for one, other in permutations(ends, 2):
            touches = other in board.regions[one].adjacent
            if touches != (other in printed.regions[one].adjacent):
                how = "now touches" if touches else "no longer touches"
                notes.setdefault(one, []).append(f"{how} {other}")
    figures = [
        Figure(region, "borders_redrawn", len(told), "", f"{context.card.title}: {'; '.join(told)}")
        for region, told in notes.items()
    ]
    return lambda state, viewer: iter(figures)


def _powers(context: Context, key: str, name: str) -> Names:
    with context.at(f"setup.{key}"):
        return context.named_powers((name,))


def _by_power(context: Context, key: str, table: Mapping[str, Number]) -> dict[str, int]:
    return {
        power: context.number(f"setup.{key}.{name}", value)
        for name, value in table.items()
        for power in _powers(context, key, name)
    }


def set_up(context: Context, table: SetupTable) -> Callable[[Play, bool], None]:
    board, title = context.board, context.card.title
    cash, extra = (
        _by_power(context, "cash", table.cash),
        _by_power(context, "add_cash", table.add_cash),
    )
    owners, tech, forces = {}, [], []
    for name, owner in table.owners.items():
        with under(f"setup.owners.{name}"):
            if board.is_sea(region := names.region(board, name)):
                raise Refusal("a sea zone has no owner.")
            owners[region] = names.power(board, owner)
    for name, advances in table.tech.items():
        powers = _powers(context, "tech", name)
        with under(f"setup.tech.{name}"):
            tech += [(p, names.advance(context.rules, a)) for p in powers for a in advances]
    for key, listing in (("units", table.units), ("add_units", table.add_units)):
        for name, text in listing.items():
            with under(f"setup.{key}.{name}"):
                region = names.region(board, name)
                holder = owners.get(region, board.regions[region].owner)
                force = read_force(board, context.rules, text, holder)
                for tally in () if board.is_sea(region) else force:
                    if context.rules.kinds[tally.kind].domain is Domain.SEA:
                        raise Refusal(f"the {tally.kind} is a ship, and {region} is land.")
                forces.append((key == "units", region, force))

    def patch(play: Play, opening: bool) -> None:
        """In mid-game only what is added applies; what would replace the board does not."""
        state = play.state
        for region, power in owners.items() if opening else ():
            setup.hand_to(state, region, power)
        for replacing, region, force in forces:
            if opening:
                _set_out(context, state, replacing, region, force)
            elif not replacing and all(control.is_safe(state, t.owner, region) for t in force):
                setup.deploy(state, region, force)
                text = f"{title} adds {phrases.spelled(state.rules, force)} in {region}."
                play.tell(Event(EventKind.PLACED, text, region=region, units=tuple(force)))
        state.cash |= {power: max(0, n) for power, n in cash.items() if opening}
        for power, amount in extra.items():
            amount = max(amount, -state.cash[power])
            pay(play, power, -amount, f"{title}: {amount:+} IPCs for {power}.")
        for power, advance in tech:
            if advance not in state.tech[power]:
                research.grant(play, power, advance, "gains")

    return patch


def _set_out(
    context: Context, state: State, replacing: bool, region: str, force: list[Tally]
) -> None:
    """Whether units fit depends on what is there, so this mistake shows only at the opening."""
    key = "units" if replacing else "add_units"
    with context.naming(), under(f"setup.{key}.{region}"):
        (setup.replace if replacing else setup.deploy)(state, region, force)
        refuse_if(validation.first_fault(state))
