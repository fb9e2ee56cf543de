"""The screen is the same whatever is hidden from the player at it."""

from tests.test_secrets import twins
from tests.tui.player import playing


async def test_no_window_tells_of_the_other_sides_cards():
    pictures = []
    for game in twins():
        async with playing(game, size=(80, 24)) as player:
            pictures.append(shown := [(player.on, player.rows())])
            for keys in ("escape", "k enter", "escape l"):
                await player.press(*keys.split())
                shown.append((player.on, player.rows()))
    assert pictures[0] == pictures[1]
    assert [name for name, _ in pictures[0]] == ["RaceScreen", "GameScreen", "Cards", "Reader"]
