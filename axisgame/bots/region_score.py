"""One region's part of a plan's score: what is won by attacking there, and what is put at risk."""

from axisgame.bots.assessment import Assessment
from axisgame.bots.estimate import Battles, Conditions, Outcome
from axisgame.bots.shots import under_rules
from axisgame.bots.worth import CAPITAL
from axisgame.engine.terms import Forbid

_WON = 0.7  # the chance from which an attack is counted on
_SEA_LANE = 0.8  # and from which a landing may wait on a sea battle
_GREAT = 15.0  # IPCs
_DREAD = 0.35  # of a capital's worth, what is feared even if the attack would not pay
_RUIN = 1000.0
_PLUNDER = 0.3  # of a capital's worth, what is kept even if it is lost again


class RegionScore:
    """A region, with the packed forces that the plan has attacking it and staying in it."""

    __slots__ = (
        *("attack", "attacks", "capital", "ceiling", "defences", "defenders", "held", "income"),
        *("index", "known", "name", "pool", "premium", "prize", "retaken", "risk", "sea"),
        *("stay", "target", "threat", "value", "view"),
    )

    def __init__(self, view: Assessment, name: str) -> None:
        self.view, self.name, self.index = view, name, view.geography.index[name]
        self.sea, self.capital = name in view.geography.sea, name in view.state.board.capitals
        self.target = name in view.hostile if self.sea else name not in view.held
        self.attack, self.stay = 0, view.packed(name, ours=True)
        self.defenders = view.packed(name, ours=False) if self.sea or self.target else 0
        self.threat = view.threat(name).force
        weights, this_round = view.weights, view.threat(name).this_round
        stake = weights.victory * view.stakes.get(name, 0)
        land = 0.0 if self.sea else view.worth(name) - stake
        if not (self.sea or self.capital):
            land *= weights.dominance ** view.influence.balance[self.index]
        self.prize = land + stake + 2 * CAPITAL * (name in view.decisive)
        # What the enemy gains by taking it.
        self.retaken = land * weights.retaken
        self.retaken += stake * (weights.this_round if this_round else weights.next_round)
        if self.capital or name in view.decisive:
            self.retaken = self.prize
        # Units that die at the front are worth more than their price.
        self.premium = 1 + weights.premium * view.influence.ashore[self.index]
        self.income = view.income_from(name) * weights.income
        self.held, self.value, self.ceiling = view.keeps_out(name), 0.0, 0.0
        self.defences: Battles = view.defences(name)
        self.attacks = self.defences
        self.known: dict[tuple[int, int, int], tuple[float, float, bool]] = {}
        # Its risk, and the sum of the squares of all those that come from the same enemy stack.
        self.risk, self.pool = 0.0, [0.0]
        if self.target or self.defenders:
            self._weigh_attack()

    def _weigh_attack(self) -> None:
        view, name, state = self.view, self.name, self.view.state
        self.attacks = view.battles(Conditions(view.flak(name)))
        if self.sea:
            self.income = 1
        elif self.capital:
            self.income += state.cash[state.board.capitals[name]] + _PLUNDER * self.prize
        elif name not in state.owners and Forbid.ANNEX.reason(state, view.power, route=(name,)):
            # A guess at the army that a neutral would raise.
            guard = min((k for k in state.rules.kinds.values() if k.defence), key=lambda k: k.cost)
            army = round(1 + 1.7 * view.values.get(name, 1))
            self.defenders = self.defenders or view.profile(view.power, guard.name).one * army
        killed = self.attacks.line(self.defenders).cost * self.premium
        self.ceiling = killed + self.income + self.prize

    def heed_rules(self, attacking: int, staying: int) -> None:
        """Have its estimates count what rules do to shots, for all who could come here too."""
        view, name = self.view, self.name
        attackers, garrison = self.attack + attacking, self.stay + attacking + staying
        terms = under_rules(view, self.attacks.terms, name, view.power, attackers, self.defenders)
        self.attacks = view.battles(terms)
        if view.level.thorough:
            enemy = view.threat(name).power
            terms = under_rules(view, self.defences.terms, name, enemy, self.threat, garrison)
            self.defences = view.battles(terms)

    @property
    def outcome(self) -> Outcome:
        return self.attacks.outcome(self.attack, self.defenders)

    def judge(self) -> tuple[float, float, bool]:
        """What is gained, what is risked, and whether it ends the turn ours and occupied."""
        view, stay, gain, chance = self.view, self.stay, 0.0, float(not self.target)
        if self.attack:
            wins, captures, loss, killed, fallen = self.outcome
            # For a capital it loses aircraft first.
            chance = wins if self.sea or (self.capital and captures) else captures
            gain = killed * (self.sea or self.name in view.state.owners) - loss * view.own_losses
            gain = gain * self.premium + chance * (self.income + self.prize)
            gain -= view.weights.failure * (1 - wins) * self.attacks.line(self.attack).size
            stay += self.attacks.survivors(self.attack, fallen)
            if self.sea and wins < _SEA_LANE and self.attacks.line(self.attack).cargo:
                gain -= _RUIN
        if self.sea and stay:
            gain -= self.attacks.stranded(stay) * 2
        exposed = self.threat and chance and (stay or not self.sea)
        held = chance > _WON and (bool(self.attack) or (bool(stay) and not self.sea))
        return gain, chance * self._risk(stay) if exposed else 0.0, held

    def _risk(self, garrison: int) -> float:
        """What counts of the enemy's gain by attacking it."""
        wins, captures, loss, killed, _ = self.defences.outcome(self.threat, garrison)
        captures = wins if self.capital and captures else captures
        weights, swing = self.view.weights, (killed * self.view.own_losses - loss) * self.premium
        land = captures * (self.retaken - weights.picket * bool(garrison)) * (not self.sea)
        great = swing / (swing + _GREAT) if swing > 0 else 0
        risk = max(0, swing + land) * (weights.caution + (weights.alarm - weights.caution) * great)
        if self.capital:
            risk += _DREAD * captures * self.prize
        return min(risk, self.prize + 1.5 * killed * self.premium)
