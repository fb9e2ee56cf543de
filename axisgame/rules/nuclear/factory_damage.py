from axisgame.plugin import (
    NO_LIMIT,
    Adjust,
    Amount,
    Play,
    Rule,
    State,
    damage_complex,
    room_for_damage,
)

rule = Rule.beside(__file__)

PERMANENT = rule.counter("permanent_damage", "perm {}", loss=1.1)


def _room_for_permanent(state: State, territory: str) -> int:
    return (state.board.regions[territory].value + 1) // 2 - PERMANENT.of(state, territory)


def can_take_more(state: State, territory: str) -> bool:
    return room_for_damage(state, territory) > 0 or _room_for_permanent(state, territory) > 0


def inflict(play: Play, territory: str, points: int, permanent: int) -> str:
    permanent = min(permanent, _room_for_permanent(play.state, territory))
    PERMANENT.add(play.state, permanent, territory)
    return damage_complex(play, territory, points, f" and {permanent} permanent")


@rule.on(Adjust.OUTPUT)
def lessened(state: State, limit: Amount) -> int:
    return 0 if limit.so_far == NO_LIMIT else -PERMANENT.of(state, limit.region)
