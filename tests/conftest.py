import pytest


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test touches a player's saves or rules."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("AXISGAME_SAVES", str(folder))
    monkeypatch.setenv("AXISGAME_RULES", str(tmp_path / "rules"))
    return folder
