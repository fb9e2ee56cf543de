from axisgame.engine import hooks
from axisgame.model.ruleset import Chart
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(hooks.FREE_DICE)
def one_free(state: State, chart: Chart) -> int:
    return int(state.power == "USA" and chart.name == next(iter(state.rules.charts)))
