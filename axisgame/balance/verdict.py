"""The report in one sentence, and what must be said beside it."""

from axisgame.balance.plan import Sweep
from axisgame.balance.playing import Outcome
from axisgame.balance.report import FEWEST_FOR_A_SWEEP, Report
from axisgame.model.phrases import amount
from axisgame.odds.intervals import Estimate, share

CAVEAT = "These are computer games; people may find more in a rule, or less."
_DOUBT = 0.05


def failure(game: Outcome) -> str:
    which = f"The game with seed {game.job.seed}{' without the rules' * game.job.control}"
    which += f" at {game.job.value}" * (game.job.value is not None)
    which += f" between {game.job.level.capitalize()} players" * bool(game.job.level)
    when = f" in round {game.rounds}" * bool(game.rounds)
    return f"{which} failed{when}. {game.fault}" + f" It is saved as {game.save}" * bool(game.save)


def sentence(report: Report) -> str:
    trial = report.trial
    if not trial.games:
        return f"No {'pair of games' if report.control else 'game'} was finished."
    if trial.failed == len(trial.games) or (report.control and not report.pairs):
        return f"Every {'pair had a game that' if report.control else 'game'} failed."
    if report.plan.sweep:
        return _where_even(report, report.plan.sweep)
    uses, moved = report.uses.values(), _moved(report)
    one = len(uses) == 1
    if is_unused(report):
        never = f"The computer never used {'this rule' if one else 'these rules'}"
        if moved:  # it planned differently, if only for having the choice
            return f"{never}, yet having the choice moves {moved}."
        return f"{never} in {amount(len(trial.games), 'game')}."
    if not any(game.winner for game in report.outcomes):
        return f"No game was won by round {report.plan.rounds}, so these say nothing of balance."
    if not report.control:
        return _win_rates(report)
    subject = "This rule" if one else "These rules"
    if moved:
        return f"{subject} move{'s' * one} {moved}."
    games = amount(len(report.pairs), "game")
    return f"{subject} make{'s' * one} no difference that {games} can show."


def is_unused(report: Report) -> bool:
    uses = report.uses.values()
    return bool(uses) and not any(use.used or use.indirect for use in uses)


def _where_even(report: Report, sweep: Sweep) -> str:
    games, side = amount(len(report.trial.lengths), "decided game"), report.swept_side
    if not (even := report.even):
        return f"Too few to say where the sides are even: {games}, of {FEWEST_FOR_A_SWEEP} needed."
    least, most = min(sweep.variants), max(sweep.variants)
    what = f"{sweep.title} from {least} to {most}"
    if not even.matters:
        won = share(report.trial.wins[side], len(report.trial.lengths))
        rate = f"the {side} win {won.value:.0%} of them, {_give_or_take(won)}"
        return f"No effect of {what} shows in {games}: {rate}."
    if even.low > most or even.high < least:
        way = "higher" if even.low > most else "lower"
        return f"The sides are not even with {what}, in {games}. It would have to be {way}."

    def told(value: int) -> str:
        return (
            f"below {least}" if value < least else f"above {most}" if value > most else str(value)
        )

    at = "at about " * (least <= even.value <= most) + told(even.value)
    fits = f"anything from {told(even.low)} to {told(even.high)} fits {games} (95% range)"
    return f"The sides are even with {sweep.title} {at}; {fits}."


def moved_side(report: Report) -> str:
    """The side whose wins change the most surely, if that is by more than luck."""
    shifts = report.shifts
    # Unfinished games give each side a test of its own, and so luck more chances.
    decided = all(ours.winner and twin.winner for ours, twin in report.pairs)
    tests = 1 if decided and len(shifts) == 2 else len(shifts)
    side, shift = min(shifts.items(), key=lambda each: (each[1].chance, -each[1].gained))
    if shift.chance > _DOUBT / tests or shift.change.low <= 0 <= shift.change.high:
        return ""
    return side


def _moved(report: Report) -> str:
    if not (side := moved_side(report)):
        return ""
    shift = report.shifts[side]
    span = f"from {shift.before.value:.0%} to {shift.after.value:.0%}"
    return f"the {side} {span}, {_give_or_take(shift.change)}"


def _win_rates(report: Report) -> str:
    trial, total = report.trial, len(report.trial.games)
    (side, wins), *others = sorted(trial.wins.items(), key=lambda item: -item[1])
    lead = share(wins, total)
    rest = "".join(f"; the {name} win {count / total:.0%}" for name, count in others)
    rest += f"; {trial.unfinished / total:.0%} are unfinished" * bool(trial.unfinished)
    games = amount(total, "game")
    return f"The {side} win {lead.value:.0%} of {games}, {_give_or_take(lead)}{rest}."


def _give_or_take(estimate: Estimate) -> str:
    return f"give or take {max(1, round(100 * estimate.margin))}"
