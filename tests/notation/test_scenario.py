import pytest

from axisgame.core.refusal import BadFile
from tests.support import force_in, game_from


def test_units_replace_all_but_a_starting_complex():
    game = game_from('owners = { Karelia = "Germany" }\nunits = { Karelia = "2 Germany tanks" }')
    assert force_in(game, "Karelia") == "2 Germany armor, 1 Germany complex"


def test_the_same_seed_gives_the_same_dice():
    def war(seed):
        return game_from(f'seed = {seed}\norders = "research 4"').record

    assert war(7) == war(7) != war(8)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('powr = "UK"', "unknown key 'powr'. Did you mean power?"),
        ("power = UK\n", "line 1"),
        ('power = "France"', "power: There is no power"),
        ('round = "2"', "round must be a whole number"),
        ("round = 0", "first round is 1"),
        ('map = "clasic"', "Did you mean classic?"),
        ('board = "full"', "board:"),
        ("cash = { UK = -1 }", "cash.UK"),
        ("cash = 3", "cash must be a table"),
        ("dice = { UK = [7] }", "dice.UK"),
        ("dice = { UK = [] }", "dice.UK"),
        ("dice = { UK = 6 }", "dice.UK must be a list"),
        ('tech = { UK = ["lasers"] }', "tech.UK"),
        ('owners = { "North Sea" = "UK" }', "has no owner"),
        ('units = { "North Sea" = "1 UK infantry" }', "no friendly transport"),
        ('units = { "North Sea" = "1 transport" }', "whose it is"),
        ('units = { "North Sea" = "1 UK carrier, 3 UK fighter" }', "no carrier"),
        ('units = { Russia = "1 USSR battleship" }', "ship on land"),
        ('units = { Russia = "2 USSR aa-gun" }', "only one"),
        ('units = { Russia = "", Moscow = "" }', "listed twice"),
    ],
)
def test_a_bad_scenario_names_the_key_and_the_mend(text, message):
    with pytest.raises(BadFile) as caught:
        game_from(text)
    assert message in str(caught.value)
