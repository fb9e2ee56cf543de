import sys

import pytest

from axisgame.core.files import rules_folder


@pytest.fixture
def own():
    """Writes the rule house.NAME into the player's folder, and gives its file."""

    def write(tables, name="mine"):
        path = rules_folder() / f"{name}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'title = "{name.title()}"\ntext = "A test."\n{tables}', encoding="utf-8")
        return path

    return write


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a module as a package would, with its `rule` as an entry point."""
    names = []

    def write(name, source):
        site = tmp_path / f"site-{name}"
        (info := site / f"{name}-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[axisgame.rules]\n{name} = {name}:rule\n")
        (site / f"{name}.py").write_text(source, encoding="utf-8")
        monkeypatch.syspath_prepend(site)
        names.append(name)
        return site

    yield write
    for name in names:
        sys.modules.pop(name, None)
