"""What the steps that offer options have in common."""

from axisgame.core.agenda import Action
from axisgame.core.refusal import Refusal
from axisgame.engine import groups
from axisgame.model import names, phrases
from axisgame.model.actions import Choose
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Unit


def offer(seat: str, prompt: str, *options: Option, at: str = "") -> Choice:
    """A choice whose default is its first option."""
    return Choice(seat, prompt, options[0].action, options, (at,) * bool(at))


def chosen(choice: Choice | None, action: Action, rule: str) -> Option:
    """The option that an answer names. `rule` says why another region will not do."""
    assert choice is not None and isinstance(action, Choose)
    options = [option for option in choice.options if option.heeds(action)]
    if options[0].name and (action.name or len(options) > 1):
        name = names.one_of(action.name, (option.name for option in options), "choice")
        return next(option for option in options if option.name == name)
    for option in options:
        # An option that needs no region does not mind being given one.
        if option.region in ("", action.region) or (not action.region and len(options) == 1):
            if action.picks and not option.groups:
                raise Refusal(
                    f"The order {action.verb} is for the whole force, and names no units."
                )
            return option
    places = phrases.listed((option.region for option in options), "or")
    raise Refusal(f"{rule} Here that means {places}.")


def chosen_units(state: State, option: Option, action: Action) -> list[Unit]:
    assert isinstance(action, Choose)
    if action.picks:
        return groups.take(state, option.groups, action.picks, f"that can {option.verb}")
    return [unit for group in option.groups for unit in group.units]
