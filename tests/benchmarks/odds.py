"""Exact odds for 100 units a side, from a position, beside the plain-Python recurrence."""

from axisgame.model.picks import read_force
from axisgame.notation.scenario import Scenario
from axisgame.odds import forecast
from axisgame.odds.matchup import Matchup, staged
from axisgame.storage import opening
from tests.odds.recurrence import TABLE, attacker_wins, spelled


def run(report, median_ms):
    attackers, defenders, _ = TABLE[-1]
    state = opening.start(Scenario(seed=1)).state
    ours, theirs = (
        tuple(read_force(state.board, state.rules, spelled(counts), power))
        for counts, power in ((attackers, "Germany"), (defenders, "USSR"))
    )
    position = staged(state, Matchup(ours, theirs))

    def afresh():
        forecast.forget()
        forecast.odds_at(*position)

    plain = median_ms(lambda: attacker_wins(attackers, defenders), 3)
    exact = median_ms(afresh)
    report("exact odds, 100 units a side", exact, "the plain recurrence", plain)
    report("the plain recurrence", plain, "exact odds", exact)
    report("exact odds again, from the cache", median_ms(lambda: forecast.odds_at(*position)))
