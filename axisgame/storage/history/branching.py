"""A new game from the start of one of an old game's turns."""

from attrs import evolve

from axisgame.core.refusal import BadFile, Refusal
from axisgame.engine.displays import without_secrets
from axisgame.games.changes import restart
from axisgame.games.war import War
from axisgame.notation.orders import EndTurn, write_order
from axisgame.storage.history.past import Past
from axisgame.storage.history.timeline import Moment


def _is_before(change: object, events: int) -> bool:
    return isinstance(change, dict) and isinstance(at := change.get("at"), int) and at < events


def branch(past: Past, turn: Moment, name: str) -> War:
    """It has dice of its own, or whoever had seen the old game would know every roll.

    While the old game goes on, the hands that its viewer may not see are not carried over.
    """
    game, mark = past.game, past.opening(turn)
    if mark is None:
        raise Refusal("The save does not hold the position at the start of this turn.")
    try:
        state = past.decode(mark).copy()
    except BadFile as error:
        raise Refusal(f"The position at the start of this turn cannot be read: {error}") from None
    last = game.record[mark.entry]
    events = last.events[: mark.at - past.timeline.starts[mark.entry]]
    if events != last.events:
        # The order ran on into the turn, and only its first part belongs to the new game.
        changes = last.changes and [c for c in last.changes if _is_before(c, restart(events))]
        last = evolve(last, order=write_order(EndTurn()), events=events, changes=changes)
    dice = game.dice.fresh()
    if not game.state.winner:
        state = without_secrets(state, game.viewer, dice)
    return War(name, state, dice, dict(game.seats), [*game.record[: mark.entry], last])
