from axisgame.engine.movement import moving_units, reach
from axisgame.model.actions import Pick
from tests.support import force_in, game_from, give


def board(units, power="Germany", phase="combat-move"):
    return game_from(f'board="empty"\npower="{power}"\nphase="{phase}"\nunits = {{ {units} }}')


def lit(game, kind, *waypoints):
    return reach.destinations(game.state, (Pick(1, kind),), waypoints)


def tags(game, region):
    return [(group.kind, *group.tags) for group in moving_units.own_groups(game.state, region)]


def test_infantry_attacks_in_one_phase_and_redeploys_in_the_other():
    game = board('Ukraine = "1 infantry"')
    assert set(lit(game, "infantry", "Ukraine")) == {"Caucasus", "Karelia"}
    give(game, "advance noncombat-move")
    assert set(lit(game, "infantry", "Ukraine")) == {"Eastern Europe"}


def test_a_blitz_reaches_past_empty_land_and_back_home():
    found = lit(board('Ukraine = "1 armor", Karelia = "1 infantry"'), "armor", "Ukraine")
    assert found["Russia"].route == ("Ukraine", "Caucasus", "Russia")
    assert found["Karelia"].route == ("Ukraine", "Karelia")
    assert "Finland-Norway" not in found
    via = lit(board('Ukraine = "1 armor"'), "armor", "Ukraine", "Caucasus")
    assert via["Ukraine"].route == ("Ukraine", "Caucasus", "Ukraine")


def test_waypoints_narrow_the_choice():
    found = lit(board('Ukraine = "1 armor"'), "armor", "Ukraine", "Karelia")
    assert found["Russia"].route == ("Ukraine", "Karelia", "Russia")
    assert "Persia" not in found


def test_troops_reach_as_far_as_their_transport_sails():
    game = board('"Eastern USA" = "1 infantry", "Eastern USA sz" = "1 USA transport"', "USA")
    move = lit(game, "infantry", "Eastern USA")["Western Europe"]
    assert "by transport" in reach.remarks(game.state, move)
    game.play(move)
    assert force_in(game, "Western Europe") == "1 USA infantry"


def test_a_bomber_is_offered_both_attack_and_raid():
    game = board('Ukraine = "1 bomber", Karelia = "1 infantry, 1 aa-gun"')
    moves = reach.alternatives(game.state, (Pick(1, "bomber"),), ("Ukraine", "Karelia"))
    assert [(move.mission, len(move.route)) for move in moves[:2]] == [("", 2), ("raid", 2)]
    assert reach.remarks(game.state, moves[1]) == ["a bombing raid", "AA fire over Karelia"]
    assert lit(game, "bomber", "Ukraine")["Russia"].mission == "raid"


def test_the_safest_route_is_offered_first():
    game = board('Ukraine = "1 fighter", Karelia = "1 aa-gun", Russia = "1 infantry"')
    moves = reach.alternatives(game.state, (Pick(1, "fighter"),), ("Ukraine", "Russia"))
    assert [move.route[1] for move in moves] == ["Caucasus", "Karelia"]


def test_exactly_the_legal_flights_are_lit():
    game = game_from('power = "Germany"\nphase = "combat-move"')
    picks = (Pick(1, "fighter"),)
    ends = set(game.state.board.regions) - {"Germany"}
    legal = {end for end in ends if not reach.why_not(game.state, picks, ("Germany", end))}
    assert set(lit(game, "fighter", "Germany")) - {"Germany"} == legal != set()


def test_why_not_gives_the_rule():
    state = board('Ukraine = "1 infantry"').state
    assert "is friendly" in reach.why_not(
        state, (Pick(1, "infantry"),), ("Ukraine", "Eastern Europe")
    )


def test_tags_tell_like_units_apart():
    game = board('UK = "1 armor", "North Sea" = "2 UK transport"', "UK", "noncombat-move")
    give(game, "move 1 armor: UK > North Sea")
    assert tags(game, "North Sea") == [
        ("armor", "just boarded", "1 to a ship"),
        ("transport", "2 left", "with 1 armor"),
        ("transport", "2 left", "empty"),
    ]
    give(game, "move 1 transport (empty): North Sea > Baltic > North Sea")
    assert ("transport", "done") in tags(game, "North Sea")
    assert ("transport", "2 left", "with 1 armor") in tags(game, "North Sea")
