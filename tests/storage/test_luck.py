import pytest

from axisgame.core.dice import Targets, Throw
from axisgame.storage.history.luck import Luck

EACH_FACE = (1, 2, 3, 4, 5, 6) * 10


@pytest.mark.parametrize(
    ("throw", "hits"),
    [
        (
            Throw(
                "UK", 60, "destroyer", 2, wide=4, wide_only=Targets(("submarine",)), faces=EACH_FACE
            ),
            40,
        ),
        (Throw("UK", 60, "hunter", 0, wide=3, wide_only=Targets(("sea",)), faces=EACH_FACE), 30),
        (Throw("UK", 60, "high", 5, or_more=True, faces=EACH_FACE), 20),
        (Throw("UK", 10, "ten sides", 3, sides=10, faces=tuple(range(1, 11))), 3),
        (Throw("UK", 60, "low luck", 1, sure=9, faces=EACH_FACE), 10),
        (Throw("UK", 60, "real dice", 3, counted=30), 30),
        (Throw("UK", 60, "search", 2, harmless=True, faces=(1,) * 60), 0),
    ],
)
def test_average_dice_are_no_luck(throw, hits):
    luck = Luck()
    luck.add(throw, 1)
    assert luck.hits == hits and luck.expected == pytest.approx(hits)
    assert luck.verdict == ("about as expected" if hits else "no dice yet")
