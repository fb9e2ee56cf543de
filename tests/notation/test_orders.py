from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axisgame.core.refusal import Refusal
from axisgame.engine import validation
from axisgame.model import names
from axisgame.model.names import Unreadable
from axisgame.notation.orders import FORMS, lines, read_order, write_order
from tests.support import game_from

GAME = game_from('power = "UK"\nphase = "combat-move"\nseed = 1')
STATE = GAME.state


@pytest.mark.parametrize(
    "text",
    [
        "research 2",
        "research 1 weapons",
        "buy 3 infantry, 1 aa-gun",
        "move 2 infantry, 1 armor: Russia > Karelia > Ukraine",
        "move 1 transport (2 left, with 1 UK infantry and 1 USA infantry): Red Sea > Black Sea",
        "ferry 2 infantry: Eastern USA > Algeria",
        "raid 1 bomber: United Kingdom > Germany",
        "rocket Germany > Russia",
        "fight Anglo-Egyptian Sudan",
        "lose 1 Germany armor (by sea), 2 Japan infantry",
        "press",
        "retreat Ukraine",
        "withdraw 1 submarine: Baltic Sea",
        "bombard 1 battleship (North Sea)",
        "place 3 infantry: Karelia",
        "advance noncombat-move",
        "end phase",
        "end turn",
    ],
)
def test_an_order_is_written_as_it_was_read(text):
    assert write_order(read_order(STATE, text)) == text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("BUY 2 Tanks, 1 ARMOUR, 1 factory, 3 inf", "buy 2 armor, 1 armor, 1 complex, 3 infantry"),
        ("buy a sub and 2 aa guns", "buy 1 submarine, 2 aa-gun"),
        ("buy 2 complexes, 2 factories, 2 bomb", "buy 2 complex, 2 complex, 2 bomber"),
        ("buy 2 infantries", "buy 2 infantry"),
        (
            "move 1 fighters:egypt->Hawaii sz",
            "move 1 fighter: Anglo-Egyptian Sudan > Hawaii Sea Zone",
        ),
        ("lose 1 german tank", "lose 1 Germany armor"),
        ("lose 1 United Kingdom aircraft carrier", "lose 1 UK carrier"),
        ("fight Karelia S.S.R.", "fight Karelia"),
        ("fight Karelia sz", "fight Barents Sea"),
        ("fight novo", "fight Novosibirsk"),
        ("fight w europe", "fight Western Europe"),
        ("retreat to ukr", "retreat Ukraine"),
        ("advance to Non-combat move", "advance noncombat-move"),
        ("advance combat", "advance combat"),
        ("research 2 dice", "research 2"),
        ("End  Turn", "end turn"),
        ("end turn.", "end turn"),
        ("fight Karelia!", "fight Karelia"),
        ("buy 3inf 1 tank", "buy 3 infantry, 1 armor"),
        ("buy three infantry", "buy 3 infantry"),
        ("buy Twenty one men two tanks a sub.", "buy 21 infantry, 2 armor, 1 submarine"),
        ("buy a dozen inf & 2x tanks", "buy 12 infantry, 2 armor"),
        ("buy 12i3a 2 f", "buy 12 infantry, 3 armor, 2 fighter"),
        ("buy 1b 1B 1x 1G 1t", "buy 1 bomber, 1 battleship, 1 complex, 1 aa-gun, 1 transport"),
        ("lose 1 UK f 2 USA i", "lose 1 UK fighter, 2 USA infantry"),
        (
            "lose 1T (with 1i) 1f (two left)",
            "lose 1 transport (with 1 infantry), 1 fighter (2 left)",
        ),
        ("withdraw one sub", "withdraw 1 submarine"),
        ("research two dice", "research 2"),
        ("research a die", "research 1"),
        ("roll one, six", "roll 1 6"),
        ("hits zero", "hits 0"),
        ("losses UK: i a f", "losses UK: infantry, armor, fighter"),
        ("edit cash UK: thirty", "edit cash UK: 30"),
    ],
)
def test_peoples_spellings(text, meant):
    assert write_order(read_order(STATE, text)) == meant


def test_every_region_answers_to_its_names_in_any_case():
    board = STATE.board
    for name, region in board.regions.items():
        for spelling in (name, *region.aliases):
            assert names.region(board, spelling.upper()) == name
            assert names.region(board, spelling.replace("Sea Zone", "sz").lower()) == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mvoe 1 armor: Russia > Karelia", "Did you mean move?"),
        ("fight Karleia", "Did you mean Karelia?"),
        ("fight Eastern", "could be"),
        ("buy 1 fa or", "no unit"),
        ("buy zero armor", "whole number"),
        ("buy 3 infantry 2", "is missing"),
        ("rules bid.uk=six", "whole number"),
        ("buy 0 armor", "whole number"),
        ("buy -1 armor", "whole number"),
        ("buy 1.5 armor", "whole number"),
        ("research 1 2", "no research chart"),
        ("move 1 armor Russia > Karelia", "Write it like this"),
        ("move 1 armor: Russia >", "is missing"),
        ("advance lunch", "no phase"),
        ("buy " + "1 armor, " * 200, "at most"),
    ],
)
def test_what_cannot_be_read_says_why(text, message):
    with pytest.raises(Unreadable) as caught:
        read_order(STATE, text)
    assert message in caught.value.reason


def test_scripts_lose_comments_and_blank_lines():
    assert list(lines("# plan\n\n  buy 1\tarmor # soon\r\nend turn")) == ["buy 1 armor", "end turn"]


_PIECES = "1|2|²|inf|tank|fighter|bomber|transport|aa|factory|UK|North Sea|France|:|>|,|(|)|empty"


@settings(deadline=None, derandomize=True, database=None, max_examples=200)
@given(
    st.sampled_from([*FORMS, "retreat", "bombard"]),
    st.lists(st.sampled_from(_PIECES.split("|")) | st.text(max_size=3), max_size=9),
)
def test_any_text_is_obeyed_or_refused(verb, pieces):
    game = GAME.fork()
    with suppress(Refusal):
        game.order(" ".join([verb, *pieces]))
    assert validation.first_fault(game.state) is None
