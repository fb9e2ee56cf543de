"""`axisgame sheet` and `axisgame share`: what a table takes home."""

from pathlib import Path
from typing import Annotated

import typer

from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.games.war import War
from axisgame.model.ruleset import RuleSet
from axisgame.notation.scenario import DEFAULT_MAP, Scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.selection import Selection, selection_files
from axisgame.storage import opening, sharing

Save = Annotated[Path | None, typer.Argument(help="A save or a scenario, for its rules and map.")]
Rules = Annotated[list[str] | None, typer.Option(help="House rules, as for a new game.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="RULE.PARAMETER=VALUE; may be repeated.")
]
Map = Annotated[str | None, typer.Option("--map", help="A map's name, or its file.")]
Name = Annotated[str, typer.Option(help="What to call these rules.", show_default=False)]


def sheet(
    out: Annotated[Path, typer.Option(help="The file to write: .html, or .md for Markdown.")],
    save: Save = None,
    rules: Rules = None,
    settings: Settings = None,
    map_: Map = None,
    name: Name = "",
) -> None:
    """Write a sheet to print, for playing house rules on the cardboard game."""
    from axisgame.sheet.writing import write_sheet  # Markdown is slow to import

    write_sheet(*_chosen(save, rules, settings, map_, name), out)
    print(printable(f"Wrote {out}"))


def share(
    save: Save = None,
    rules: Rules = None,
    settings: Settings = None,
    map_: Map = None,
    name: Name = "",
    out: Annotated[
        Path | None, typer.Option(help="The file to write.  [default: NAME.table.toml]")
    ] = None,
) -> None:
    """Write house rules, with their settings, files and map, as one file for --rules."""
    name, chosen = _chosen(save, rules, settings, map_, name)
    if not (chosen.in_force or save or map_):
        raise BadFile("there is nothing to share. Name rules with --rules, or give a save.")
    if out:
        sharing.share(name, chosen, out)
    print(printable(f"Wrote {out or sharing.share_in(Path(), name, chosen)}"))


def _chosen(
    save: Path | None, rules: Rules, settings: Settings, map_: str | None, name: str
) -> tuple[str, RuleSet]:
    if save:
        if rules or settings or map_:
            raise BadFile("a save has its own rules and map. Leave out --rules, --set and --map.")
        game, _ = opening.open_file(save)
        if not isinstance(game, War):
            raise BadFile(f"{save}: this is a side game on its own, which has no house rules.")
        known_as = game.name
    else:
        choice = Selection.of_options(rules, settings)
        plan = Scenario(map=map_ or DEFAULT_MAP, rules=choice.rules, set=dict(choice.set))
        game = opening.start(plan)
        known_as = next((each.choice.name for each in selection_files(choice, Catalogue())), "")
    return printable(name).strip() or known_as or "House rules", game.state.rules
