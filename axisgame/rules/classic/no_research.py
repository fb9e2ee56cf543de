from axisgame.engine import hooks
from axisgame.model.ruleset import Chart
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(hooks.VETO_RESEARCH)
def no_dice(state: State, chart: Chart) -> str:
    return "No research dice are sold."
