import pytest

from axisgame.engine.movement import reach
from axisgame.notation.orders import read_order, write_order
from tests.support import game_from, give, refusal_of, reloaded

OUT = "United Kingdom > North Sea"
TRANSPORTS = "1 UK transport, 1 USA transport"
CARRIERS = "1 UK carrier, 1 USA carrier"


def board(ashore, afloat, phase="noncombat-move"):
    units = f'"United Kingdom" = "{ashore}", "North Sea" = "{afloat}"'
    return game_from(f'board="empty"\npower="UK"\nphase="{phase}"\nunits = {{ {units} }}')


def hosts(game):
    stack = game.state.at("North Sea")
    return sorted(ship.owner for unit in stack for ship in stack if unit.aboard == ship.id)


def choices(game, text):
    order = read_order(game.state, text)
    found = reach.ship_choices(game.state, order)
    for _, move in found:
        assert read_order(game.state, write_order(move)) == move
        assert not reach.fault(game.state, move)
    assert not found or found[0][1] == order
    return dict(found)


@pytest.mark.parametrize(
    "note",
    [
        "on USA transport",
        "ON us Transport",
        "aboard the US transport",
        "on board an empty usa transport",
        "on usa ship, Empty, 2 left",
        "1 left, on USA's transport",
    ],
)
def test_a_note_may_be_spelled_as_people_do(note):
    game = board("2 UK infantry", TRANSPORTS)
    order = read_order(game.state, f"move 2 inf ({note}): {OUT}")
    assert read_order(game.state, write_order(order)) == order
    game.play(order)
    assert hosts(game) == ["USA", "USA"]


@pytest.mark.parametrize("note", ["on USSR transport", "on carrier", "on transport with 1 armor"])
def test_a_wrong_note_is_told_what_is_there(note):
    reason = refusal_of(board("1 UK infantry", TRANSPORTS), f"move 1 infantry ({note}): {OUT}")
    assert "Choose (on UK transport, empty) or (on USA transport, empty)." in reason


@pytest.mark.parametrize(
    "note", ["on", "on ,", "on the", "on a, with", "on ship, with", "on with 1"]
)
def test_half_a_note_is_refused(note):
    assert refusal_of(board("1 UK infantry", TRANSPORTS), f"move 1 infantry ({note}): {OUT}")


def test_a_chosen_deck_outlasts_undo_and_a_save():
    game = board("3 UK fighter", CARRIERS)
    give(game, f"move 1 fighter (on USA carrier): {OUT}", "undo")
    assert hosts(game) == []
    game = give(reloaded(game), "redo")
    assert reloaded(game) == game
    assert hosts(give(reloaded(game), f"move 1 fighter: {OUT}", "end turn")) == ["UK", "USA"]


@pytest.mark.parametrize(
    ("ashore", "afloat", "order"),
    [
        ("2 UK infantry", "3 UK transport", f"move 2 infantry: {OUT}"),
        ("4 UK infantry", TRANSPORTS, f"move 4 infantry: {OUT}"),
        ("1 UK infantry", TRANSPORTS, f"ferry 1 infantry: {OUT} > Barents Sea"),
        ("1 UK armor", "2 UK transport, 1 UK infantry", f"move 1 armor: {OUT}"),
        ("1 UK fighter", "2 UK carrier", f"move 1 fighter: {OUT}"),
        ("1 UK bomber", CARRIERS, f"move 1 bomber: {OUT}"),
    ],
)
def test_nothing_is_asked_when_it_makes_no_difference(ashore, afloat, order):
    assert choices(board(ashore, afloat), order) == {}


def test_the_games_own_choice_is_offered_first():
    game = board("3 UK infantry, 1 UK fighter", f"{TRANSPORTS}, {CARRIERS}")
    assert list(choices(game, f"move 1 fighter: {OUT}")) == [
        "UK carrier, empty",
        "USA carrier, empty",
    ]
    found = choices(game, f"move 3 infantry: {OUT}")
    assert list(found) == ["UK transport, empty (2 of 3)", "USA transport, empty (2 of 3)"]
    game.play(found["USA transport, empty (2 of 3)"])
    assert hosts(game) == ["UK", "USA", "USA"]


def test_ships_of_one_owner_are_offered_by_what_tells_them_apart():
    game = board("1 UK infantry", "2 UK transport, 1 UK infantry", "combat-move")
    assert list(choices(game, "move 1 infantry: United Kingdom > Western Europe")) == [
        "UK transport, empty",
        "UK transport, with 1 infantry",
    ]
    game = board("1 UK infantry", "2 UK transport")
    give(game, "move 1 transport: North Sea > Barents Sea > North Sea")
    assert list(choices(game, f"move 1 infantry: {OUT}")) == [
        "UK transport, empty, 2 left",
        "UK transport, empty, 0 left",
    ]


def test_cargo_is_offered_by_the_ship_that_it_leaves():
    game = board("", "2 UK transport, 3 UK infantry")
    assert list(choices(game, "move 1 infantry: North Sea > United Kingdom")) == [
        "UK transport, with 1 infantry",
        "UK transport, with 2 infantry",
    ]
