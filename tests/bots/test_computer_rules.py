"""For each order, mission, question and unit that a rule adds: Quick uses it where it pays."""

import re
from pathlib import Path

import pytest

from axisgame.notation.orders import write_order
from tests.bots.test_computer import played
from tests.support import game_from

CASES = Path(__file__).with_name("computer_rules.txt")


def cases():
    lines = [line for line in CASES.read_text().splitlines() if not line.startswith("#")]
    for head, tail in zip(lines[::2], lines[1::2], strict=True):
        names, power, phase, units = head.split(" | ")
        more, wanted = re.split(r"(?<=[ }\"]) > (?![A-Z])", tail, maxsplit=1)
        maps = [name for name in names.split() if re.match(r"revised|.*\d{4}", name)]
        rules = [name for name in names.split() if name not in maps]
        stacks = ", ".join('"{}" = "{}"'.format(*s.split(": ")) for s in units.split("; "))
        keys = [f'map = "{name}"' for name in maps] + re.split(r"(?<=[}\"]), (?=[a-z]+ =)", more)
        keys += [f'board = "empty"\nseed = 1\nrules = {rules}\nunits = {{ {stacks} }}']
        keys += [f'power = "{power}"\nphase = "{phase}"']
        yield pytest.param("\n".join(keys), wanted.split("; "), id=f"{names}: {wanted}")


@pytest.mark.parametrize(("scenario", "wanted"), cases())
def test_it_is_used_where_it_pays(scenario, wanted):
    orders = [write_order(action) for _, action, *_ in played(game_from(scenario), 1)]
    for pattern in wanted:
        given = any(re.search(pattern.lstrip("!"), order) for order in orders)
        assert given != pattern.startswith("!"), f"{pattern} in {' / '.join(orders)}"
