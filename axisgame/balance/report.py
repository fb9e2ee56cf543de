"""What a run's games add up to."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from statistics import fmean

from attrs import Factory, evolve, frozen

from axisgame.balance.plan import Plan
from axisgame.balance.playing import Outcome
from axisgame.model.board import Board
from axisgame.odds.even_point import EvenPoint, even_point
from axisgame.odds.intervals import Shift

FEWEST_FOR_A_SWEEP = 20  # games won; with fewer, the interval is too often wrong


@frozen
class Series:
    """The games of one variant. Each is won, unfinished or failed."""

    sides: Sequence[str]
    games: Sequence[Outcome]

    @property
    def wins(self) -> dict[str, int]:
        return {side: sum(game.winner == side for game in self.games) for side in self.sides}

    @property
    def unfinished(self) -> int:
        return sum(not (game.winner or game.fault) for game in self.games)

    @property
    def failed(self) -> int:
        return sum(bool(game.fault) for game in self.games)

    @property
    def rounds_played(self) -> int:
        return sum(game.rounds for game in self.games)

    @property
    def lengths(self) -> list[int]:
        """Of the games that were won, the shortest first."""
        return sorted(game.rounds for game in self.games if game.winner)

    def incomes(self) -> dict[str, list[float]]:
        """The mean at the start and after each round.

        A game that is over keeps its last figure. To drop it would show the losers recovering.
        """
        courses = [game.incomes for game in self.games if not game.fault]
        rounds = range(max(map(len, courses), default=0))
        return {
            side: [fmean(each[min(n, len(each) - 1)][side] for each in courses) for n in rounds]
            for side in self.sides
        }


@frozen
class Use:
    """In how many games a rule came into play."""

    title: str
    used: int
    indirect: int


@frozen(slots=False)
class Report:
    plan: Plan
    board: Board
    outcomes: Sequence[Outcome]  # by seed
    trial: Series
    control: Series | None
    uses: Mapping[str, Use]
    seconds: float
    # If the games were played at each level. The series and uses above are then the first's.
    by_level: Mapping[str, "Report"] = Factory(dict)

    @classmethod
    def of(cls, plan: Plan, finished: Iterable[Outcome], seconds: float) -> "Report":
        outcomes = sorted(finished, key=lambda g: (g.job.seed, g.job.level, g.job.control))
        if parts := {
            name: cls.of(part, (game for game in outcomes if game.job.level == name), seconds)
            for name, part in plan.by_level.items()
        }:
            return evolve(next(iter(parts.values())), plan=plan, outcomes=outcomes, by_level=parts)
        board, rules = plan.trial.compiled()
        ours = [game for game in outcomes if not game.job.control]
        sides, control = list(board.sides), None
        if plan.control:
            # A run that was stopped may hold half of a pair.
            twins = {game.job.seed: game for game in outcomes if game.job.control}
            ours = [game for game in ours if game.job.seed in twins]
            control = Series(sides, [twins[game.job.seed] for game in ours])
        uses = {
            rule: Use(
                rules.cards[rule].title,
                sum(rule in game.used for game in ours),
                sum(rule in game.indirect for game in ours),
            )
            for rule in plan.on_trial
        }
        return cls(plan, board, outcomes, Series(sides, ours), control, uses, seconds)

    @property
    def interrupted(self) -> bool:
        return len(self.outcomes) < self.plan.size and not self.plan.is_spent(self.seconds)

    @property
    def failures(self) -> list[Outcome]:
        return [game for game in self.outcomes if game.fault]

    @cached_property
    def pairs(self) -> list[tuple[Outcome, Outcome]]:
        """Each seed with the rules and without. A failure says nothing of who would have won."""
        pairs = zip(self.trial.games, self.control.games, strict=True) if self.control else ()
        return [(ours, twin) for ours, twin in pairs if not (ours.fault or twin.fault)]

    @property
    def shifts(self) -> dict[str, Shift]:
        return {
            side: Shift.of([(a.winner == side, b.winner == side) for a, b in self.pairs])
            for side in self.trial.sides
        }

    @property
    def swept_side(self) -> str:
        """The side that a sweep sets against the rest."""
        return self.trial.sides[-1]

    @cached_property
    def by_value(self) -> dict[int, Series]:
        return {
            value: Series(self.trial.sides, [g for g in self.trial.games if g.job.value == value])
            for value in (self.plan.sweep.variants if self.plan.sweep else ())
        }

    @property
    def scores(self) -> dict[int, tuple[int, int]]:
        """That side's wins and losses at each value."""
        return {
            value: (won := series.wins[self.swept_side], len(series.lengths) - won)
            for value, series in self.by_value.items()
        }

    @cached_property
    def even(self) -> EvenPoint | None:
        enough = sum(map(sum, self.scores.values())) >= FEWEST_FOR_A_SWEEP
        return even_point(self.scores) if enough else None
