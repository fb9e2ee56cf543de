"""The powers, the ways to win, and the opening position against that of the printed board."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from axisgame.core.events import Tally
from axisgame.engine import control, victory
from axisgame.model import phrases
from axisgame.model.board import Board
from axisgame.model.phrases import amount, ipcs, listed
from axisgame.model.picks import read_force
from axisgame.model.state import State
from axisgame.notation.scenario import DEFAULT_MAP
from axisgame.sheet.document import Markup, Section, bold, bullets, form, joined, table, titled
from axisgame.storage import maps


def printed_board(state: State) -> Board:
    """What the table has in cardboard: the map before any rule or player redrew it."""
    board = state.board.printed or state.board
    return maps.shipped_map(base) if (base := maps.base_of(board)) in maps.shipped_maps() else board


def _changed(now: object, was: object) -> Markup:
    return form("{}", now) if now == was else form("{} ({})", bold(now), was)


def powers(state: State) -> Markup:
    printed, rows = printed_board(state), []
    for place, (name, power) in enumerate(state.board.powers.items(), 1):
        land = printed.starting_income(name)
        cash = _changed(state.cash[name], printed.powers.get(name, power).cash)
        income = control.holdings(state, name)
        usual = list(printed.powers).index(name) + 1 if name in printed.powers else place
        rows.append(
            [
                _changed(place, usual),
                name,
                power.side,
                power.capital,
                cash,
                _changed(income, land or income),
            ]
        )
    return table(["Turn", "Power", "Side", "Capital", "Cash", "Land's value"], rows, "c   cc")


def ways_to_win(state: State) -> Iterator[str]:
    for side in state.board.sides:
        capitals, income = victory.capitals_to_win(state, side), victory.income_to_win(state, side)
        ways = [f"by holding {amount(capitals, 'enemy capital')} as a turn ends"] * bool(capitals)
        ways += [f"by holding land worth {ipcs(income)} as a round ends"] * bool(income)
        if ways:
            yield f"The {side} win {', or '.join(ways)}."


def _counts(force: Iterable[Tally]) -> Counter[tuple[str, str]]:
    found = Counter[tuple[str, str]]()
    for tally in force:
        found[tally.owner, tally.kind] += tally.count
    return found


def _differences(state: State, printed: Board, name: str) -> Iterator[str]:
    region, owner = state.board.regions[name], state.owners.get(name, "")
    value, force = control.value_of(state, name), phrases.tallies(state.rules, state.at(name))
    if not (was := printed.regions.get(name)):
        what = "sea zone" if region.sea else f"territory worth {value}, held by {owner or 'nobody'}"
        yield f"A new {what}. It borders {listed(region.adjacent)}."
        yield from [f"Add {phrases.spelled(state.rules, force, owner)}."] * bool(force)
        return
    if owner != was.owner:
        yield f"Held by {owner or 'nobody'}, in place of {was.owner or 'nobody'}."
    if value != was.value:
        yield f"Worth {value}, not {was.value}."
    now, before = _counts(force), _counts(read_force(printed, state.rules, was.units, was.owner))
    for verb, counts in ("Remove", before - now), ("Add", now - before):
        if counts:
            parts = (
                phrases.counted(state.rules, n, kind, who) for (who, kind), n in counts.items()
            )
            yield f"{verb} {listed(parts)}."
    if joins := [each for each in region.adjacent if each not in was.adjacent]:
        yield f"Also borders {listed(joins)}."
    if cuts := [e for e in was.adjacent if e not in region.adjacent and e in state.board.regions]:
        yield f"No longer borders {listed(cuts, 'or')}."


def changes(state: State) -> Section:
    printed, regions = printed_board(state), state.board.regions
    alike = defaultdict(list)
    for name in {**printed.regions, **regions}:
        found = _differences(state, printed, name) if name in regions else ["Not on this map."]
        alike[" ".join(found)].append(name)
    rows = ([listed(names), told] for told, names in alike.items() if told)
    return Section("Changes to the set-up", "changes", [table(["Where", "Change"], rows)])


def whole(state: State) -> Section:
    """With every border too, unless the board is the one in its edition's box."""
    board, printed, usual = state.board, printed_board(state), maps.shipped_map(DEFAULT_MAP)
    boxed = printed is usual or (maps.is_shipped(printed) and printed.edition != usual.edition)
    blocks = []
    for power in board.owners:
        rows = []
        for name, region in board.regions.items():
            units = [unit for unit in state.at(name) if unit.owner == power]
            if units or state.owners.get(name) == power:
                value = "" if region.sea else control.value_of(state, name)
                rows.append([name, value, phrases.force(state.rules, units, power)])
        blocks.append(titled(power, table(["Region", "IPCs", "Units"], rows, " c")))
    canals = (
        f"{c.name} joins {listed(c.joins)}, for the side that holds {listed(c.needs)}."
        for c in board.canals
    )
    blocks.append(titled("Canals", bullets(canals)))
    if not boxed:
        kinds = {
            n: "sea" if r.sea else state.owners.get(n, "neutral") for n, r in board.regions.items()
        }
        rows = [[f"{n} ({kinds[n]})", joined(r.adjacent, ", ")] for n, r in board.regions.items()]
        blocks.append(titled("Borders", table(["Region", "Neighbours"], rows)))
    return Section("The whole set-up", "columns setup", blocks)
