"""Which routes a plan may use."""

from collections.abc import Container

from axisgame.bots.forces import Forces
from axisgame.bots.geography import Route
from axisgame.bots.profiles import UnitProfile
from axisgame.engine.movement import route_checks
from axisgame.engine.terms import Forbid
from axisgame.model.units import Unit


class Routes:
    """`barred` has routes that the engine has refused, by their ends and the kind on them."""

    def __init__(self, view: Forces, attacking: bool, barred: Container[object]) -> None:
        self.view, self.attacking, self._barred, on = view, attacking, barred, view.state.rules.on
        self.vetoes = bool(on(Forbid.MOVE) or on(Forbid.ENTER))
        self._neutrals = bool(on(Forbid.ANNEX))

    def is_target(self, territory: str) -> bool:
        known = territory in self.view.state.owners or self._neutrals
        return self.attacking and known and territory not in self.view.held

    def allows(self, profile: UnitProfile, route: Route) -> bool:
        if (route[0], route[-1], profile.name) in self._barred:
            return False
        scout = self.vetoes and route[1:] and Unit(0, profile.name, profile.owner)
        return not (scout and route_checks.rule_fault(self.view.state, scout, route))
