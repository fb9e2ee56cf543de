import pytest
from textual.css.stylesheet import Stylesheet


@pytest.fixture(autouse=True, scope="session")
def styles_parsed_once():
    """Each test starts the app anew, and Textual would parse the same styles for each."""
    parse, known = Stylesheet._parse_rules, {}

    def remembered(sheet, *source, **options):
        key = source, *options.items(), *sheet._variables.items()
        return known.get(key) or known.setdefault(key, parse(sheet, *source, **options))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", remembered)
        yield
