"""A state as plain JSON data, and back."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import attrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from axisgame import side_games
from axisgame.core.agenda import STEPS, Step
from axisgame.core.dice import Dice, Targets, Throw
from axisgame.core.reading import Misfit, read, strict_converter
from axisgame.core.refusal import BadFile, Refusal
from axisgame.core.side_game import SidePosition
from axisgame.engine import validation
from axisgame.engine.apply import apply, decision
from axisgame.engine.side_games import hosts
from axisgame.model.board import Board
from axisgame.model.cards import InForce
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.model.units import Unit, plain_unit
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules
from axisgame.rules.selection import Selection

Data = dict[str, Any]

CONVERTER = strict_converter()


def _write_step(step: Any) -> Data:
    return {"step": step.tag, **CONVERTER.unstructure(step)}


def _read_step(data: Any, _: Any) -> Any:
    if not isinstance(data, dict) or str(data.get("step")) not in STEPS:
        raise Misfit("is no step that this version knows")
    return CONVERTER.structure({k: v for k, v in data.items() if k != "step"}, STEPS[data["step"]])


def write_side_game(position: SidePosition) -> Data:
    return {"game": position.game, **CONVERTER.unstructure(position)}


def _read_side_game(data: Any, _: Any) -> Any:
    if not isinstance(data, dict) or data.get("game") not in side_games.NAMES:
        raise Misfit("is no game that this version knows")
    fields = {key: value for key, value in data.items() if key != "game"}
    return CONVERTER.structure(fields, side_games.side_rules(data["game"]).position)


def read_side_game(data: Data, where: str = "position") -> SidePosition:
    position = read(data, SidePosition, where, CONVERTER)
    if fault := side_games.side_rules(position.game).first_fault(position):
        raise BadFile(f"{where}: {fault}")
    return position


def write_stack(units: tuple[Unit, ...], brief: bool = False) -> Data:
    """Like units share a key, and one that has done nothing is just its id.

    If `brief`, like units in a row share a table, with a list for its `id`.
    """
    stack: dict[str, list[Any]] = {}
    for unit in units:
        members = stack.setdefault(f"{unit.owner} {unit.kind}", [])
        if unit is (plain := plain_unit(unit.id, unit.kind, unit.owner)) or unit == plain:
            members.append(unit.id)
            continue
        data = CONVERTER.unstructure(unit)
        del data["kind"], data["owner"]
        last = members[-1] if brief and members else None
        if isinstance(last, dict) and last == data | {"id": last["id"]}:
            last["id"] = [*_ids(last), unit.id]
        else:
            members.append(data)
    return stack


def _ids(member: Data) -> list[Any]:
    return ids if isinstance(ids := member["id"], list) else [ids]


def _read_stack(data: Any, _: Any) -> tuple[Unit, ...]:
    units = []
    for key, members in data.items():
        owner, _, kind = key.rpartition(" ")
        for member in members:
            if type(member) is int:
                units.append(plain_unit(member, kind, owner))
            else:
                each = (member | {"id": n, "kind": kind, "owner": owner} for n in _ids(member))
                units += [CONVERTER.structure(table, Unit) for table in each]
    return tuple(sorted(units, key=lambda unit: unit.id))


def _write_targets(targets: Targets) -> str:
    """Format 1 spells them as terms: "sea and not submarine"."""
    never = (f"not {name}" for name in targets.never)
    return " and ".join([*["air first"] * targets.air_first, *targets.only, *never])


def _read_targets(data: Any, _: Any) -> Targets:
    terms = [term.rpartition(" ") for term in CONVERTER.structure(data, str).split(" and ")]
    return Targets(
        tuple(name for word, _, name in terms if name and not word),
        tuple(name for word, _, name in terms if word == "not"),
        ("air", " ", "first") in terms,
    )


def _write_throw(throw: Throw) -> Data:
    """Format 1 leaves out a kind that is the same as the caption."""
    data = _write_throw_fields(throw) | {"kind": throw.kind}
    if throw.kind == throw.purpose:
        del data["kind"]
    return data


def _read_throw(data: Any, _: Any) -> Throw:
    throw: Throw = _read_throw_fields(data, Throw)
    return throw if "kind" in data else attrs.evolve(throw, kind=throw.purpose)


def _is_step(kind: Any) -> bool:
    return getattr(kind, "__origin__", None) is Step


CONVERTER.register_unstructure_hook(Targets, _write_targets)
CONVERTER.register_structure_hook(Targets, _read_targets)
_write_throw_fields: Callable[[Throw], Data] = CONVERTER.get_unstructure_hook(Throw)
_read_throw_fields = CONVERTER.get_structure_hook(Throw)
CONVERTER.register_unstructure_hook(Throw, _write_throw)
CONVERTER.register_structure_hook(Throw, _read_throw)
CONVERTER.register_unstructure_hook_func(_is_step, _write_step)
CONVERTER.register_structure_hook_func(_is_step, _read_step)
CONVERTER.register_unstructure_hook_func(lambda kind: kind is SidePosition, write_side_game)
CONVERTER.register_structure_hook_func(lambda kind: kind is SidePosition, _read_side_game)
CONVERTER.register_structure_hook_func(lambda kind: kind in (Board, RuleSet), lambda v, _: v)

_UNITS = override(
    unstruct_hook=lambda units: {name: write_stack(units[name]) for name in sorted(units)},
    struct_hook=lambda data, _: {
        n: units for n, s in data.items() if s and (units := _read_stack(s, _))
    },
)
_ALWAYS: dict[str, Any] = {
    field.name: override(omit_if_default=False)
    for field in attrs.fields(State)
    if field.name in ("round", "phase", "phases")
}
_write_state = make_dict_unstructure_fn(
    State,
    CONVERTER,
    _cattrs_omit_if_default=True,
    board=override(omit=True),
    rules=override(omit=True),
    units=_UNITS,
    **_ALWAYS,
)
CONVERTER.register_structure_hook(
    State, make_dict_structure_fn(State, CONVERTER, _cattrs_forbid_extra_keys=True, units=_UNITS)
)


def write_rules(state: State) -> list[Data]:
    return [CONVERTER.unstructure(rule) for rule in state.rules.in_force.values()]


def write_state(state: State) -> Data:
    rules = write_rules(state)
    return ({"rules": rules} if rules else {}) | _write_state(state)


def _read_rules(data: Data, board: Board, where: str) -> RuleSet:
    in_force = read(data.get("rules", []), tuple[InForce, ...], f"{where}.rules")
    catalogue = Catalogue(in_force)
    for rule in in_force:
        if catalogue.named(rule.id).id != rule.id or rule.id.endswith(".toml"):
            raise BadFile(f"{where}.rules: {rule.id[:60]!r} is no rule's id.")
    return compile_rules(board, Selection.of(in_force), catalogue)


def read_to_show(data: Data, board: Board, where: str, like: State | None = None) -> State:
    """A position that need not be one to play on from, such as one in the middle of an order.

    Compiling rules is slow, so those of `like` are used if they are the same.
    """
    if like and data.get("rules", []) == write_rules(like):
        rules = like.rules
    else:
        rules = _read_rules(data, board, where)
    state = read({**data, "board": rules.board, "rules": rules}, State, where, CONVERTER)
    if fault := validation.first_misnaming(state):
        raise BadFile(f"{where}: {fault}")
    if missing := [n for n, host in hosts(state).items() if host.is_missing(state)]:
        raise BadFile(f"{where}: the side game {missing[0]} has no position.")
    return state


def read_state(
    data: Data, board: Board, where: str = "position", like: State | None = None
) -> State:
    state = read_to_show(data, board, where, like)
    if fault := validation.first_impossibility(state):
        raise BadFile(f"{where}: {fault}")
    if state.agenda and not _can_go_on(state):
        raise BadFile(f"{where}: the game is waiting on a step that cannot be taken.")
    return state


def _can_go_on(state: State) -> bool:
    """Steps trust their own fields, so they are tried here, with dice that do not count."""
    try:
        if waiting := decision(state):
            with suppress(Refusal):
                apply(state, waiting.default, Dice(0))
    except (LookupError, AttributeError, TypeError, ValueError, AssertionError, StopIteration):
        return False
    return waiting is not None
