"""What a case cannot see of the later editions' sea battles: damage, and saves between battles."""

from tests.support import force_in, game_from, give, reloaded

TOP = 'map = "revised"\nboard = "empty"\npower = "UK"\nphase = "combat-move"\n'


def test_a_battleship_is_whole_when_its_battle_ends():
    game = game_from(
        f"""{TOP}dice = {{ UK = [6], Germany = [1] }}
        units = {{ "Sea Zone 2" = "1 UK battleship", "Sea Zone 8" = "1 Germany carrier" }}"""
    )
    give(game, "move 1 battleship: Sea Zone 2 > Sea Zone 8", "advance combat", "fight Sea Zone 8")
    assert [unit.damage for unit in game.state.at("Sea Zone 8") if unit.owner == "UK"] == [1]
    give(game, "retreat Sea Zone 2")
    assert [unit.damage for unit in game.state.at("Sea Zone 2")] == [0]


def test_a_game_is_saved_while_a_fighter_waits_to_divert():
    game = game_from(
        f"""{TOP}dice = {{ UK = [1], Germany = [6] }}
        [units]
        "Sea Zone 3" = "2 UK submarine"
        "Sea Zone 6" = "1 Germany carrier, 1 Germany fighter"
        "Sea Zone 4" = "1 Germany transport"
        """
    )
    give(game, *(f"move 1 submarine: Sea Zone 3 > Sea Zone {zone}" for zone in (4, 6)))
    give(game, "advance combat", "fight Sea Zone 6", "submerge")
    assert "fighter" in force_in(game, "Sea Zone 6")
    assert reloaded(game) == game
    give(game, "advance noncombat-move")
    assert "fighter" not in force_in(game, "Sea Zone 6")
